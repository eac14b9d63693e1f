import type { Crowd, Lighting, Rgb, Rig, Stage } from '../../../index.ts';
import { layOutTroupe, troupeTimes, usualGap } from '../../../project/playback/troupe-layout.ts';
import { fitToPicture, type Viewpoint } from '../../../project/playback/viewpoint.ts';
import { boundsAtRest, floorOf } from '../../../project/posing/posed-bounds.ts';
import type { Project } from '../../../project/project.ts';

export const toCss = (color: Rgb): string => `color(srgb ${color.join(' ')})`;

function toCssLighting({ ambient, lights }: Lighting): Lighting<string> {
  return {
    ambient: toCss(ambient),
    lights: lights.map((light) => ({ ...light, color: light.color && toCss(light.color) })),
  };
}

const NOTHING: Rig = {
  name: 'The figure',
  joints: [],
  parts: [],
  clips: [{ name: '', duration: 0, tracks: [] }],
};

/** One moment of a project. */
export interface SceneState extends Pick<Project, 'lighting' | 'rendering' | 'backdrop' | 'troupe'> {
  /** With one clip. */
  readonly rig: Rig;
  readonly time: number;
  readonly viewpoint: Viewpoint;
  /** The picture's width over its height. */
  readonly aspect: number;
  /** Whether the floor has lines. */
  readonly hasGrid: boolean;
}

/**
 * Keeps a paused stage in sync with a project, and sends it only what has changed. A backdrop picture is left
 * transparent.
 */
export class StageSync {
  readonly #stage: Stage;
  readonly #crowd: Crowd;
  readonly #shown = new Map<string, readonly unknown[]>();

  private constructor(stage: Stage, crowd: Crowd) {
    this.#stage = stage;
    this.#crowd = crowd;
  }

  static async start(stage: Stage): Promise<StageSync> {
    stage.pause();
    return new StageSync(stage, await stage.addCrowd(await stage.addModel(NOTHING)));
  }

  /**
   * All of it is under way when this returns, so it need not be awaited.
   * With `seeks` false, the caller sets the stage's clock to `time`, as a snapshot can without an extra frame.
   */
  async show(showing: SceneState, seeks = true): Promise<void> {
    const { rig, time, troupe, viewpoint, aspect } = showing;
    const stage = this.#stage;
    const crowd = this.#crowd;
    const { count, formation, spacing, stagger } = troupe;
    const { duration } = rig.clips[0];
    const gap = count > 1 ? usualGap(boundsAtRest(rig)) : 1;
    const work: Promise<void>[] = [this.#showRendering(showing)];

    // The figure comes after its camera and scenery, so that it never shows without them.
    if (this.#isNew('camera', viewpoint, aspect)) stage.setCamera(fitToPicture(viewpoint, aspect));
    this.#showScenery(showing);
    const isEdited = this.#isNew('rig', rig.joints, rig.parts, rig.clips[0].tracks, duration);
    if (isEdited) work.push(crowd.model.update(rig));
    if (count !== crowd.count) work.push(crowd.setCount(count));
    if (this.#isNew('places', count, formation, spacing, gap)) crowd.set(layOutTroupe(troupe, gap));
    // From the clip's end on, followers stop one by one, which the stage's clock alone cannot do.
    const isEnding = count > 1 && time >= duration;
    const mustRestart = this.#isNew('start times', count, stagger, count > 1 && duration, isEnding && time);
    // A seek draws at once, where an update alone would wait for a display frame.
    if (((this.#isNew('time', time) || isEdited) && seeks) || mustRestart) work.push(stage.seek(time));
    if (mustRestart) {
      crowd.play(0, { time: 0, loop: !isEnding });
      // The first does not loop, so that the clip's last key shows at its end.
      crowd.play(0, { time: 0, loop: false, count: 1 });
      crowd.set({ times: troupeTimes(troupe, time, duration) });
    }
    await Promise.all(work);
  }

  async #showRendering({ rendering }: SceneState): Promise<void> {
    const stage = this.#stage;
    const { shading, exposure, showsEnvironment: background } = rendering;
    if (this.#isNew('shading', shading)) stage.setShading(shading);
    if (this.#isNew('exposure', exposure)) stage.setExposure(exposure);
    const picture = shading === 'pbr' ? rendering.environment : undefined;
    if (this.#isNew('environment', picture, picture && background))
      await stage.setEnvironment(picture ? new File([picture.bytes], picture.name) : null, { background });
  }

  #showScenery({ rig, lighting, rendering: { shading }, backdrop, hasGrid }: SceneState): void {
    const stage = this.#stage;
    // Under PBR the environment is the ambient light.
    if (this.#isNew('lights', lighting, shading))
      stage.setLights({ ...toCssLighting(lighting), ...(shading === 'pbr' && { ambient: 'black' }) });
    if (this.#isNew('backdrop', backdrop)) {
      stage.setBackground(backdrop.picture ? 'transparent' : toCss(backdrop.color));
      stage.setShadows(backdrop.shadows);
    }
    if (!this.#isNew('figure on floor', rig, backdrop, hasGrid)) return;
    const { height, grid } = floorOf(rig);
    if (!this.#isNew('floor', backdrop, height, hasGrid && grid)) return;
    const color = backdrop.picture && toCss(backdrop.color);
    stage.setFloor(backdrop.floor ? { color, height, grid: hasGrid ? grid : 0 } : null);
  }

  #isNew(name: string, ...inputs: unknown[]): boolean {
    const before = this.#shown.get(name);
    this.#shown.set(name, inputs);
    return !before || inputs.some((input, i) => input !== before[i]);
  }
}
