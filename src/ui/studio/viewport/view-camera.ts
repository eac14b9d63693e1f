import {
  batch,
  computed,
  effect,
  type ReadonlySignal,
  type Signal,
  signal,
  untracked,
} from '@preact/signals';
import { keyCamera } from '../../../project/keys/camera-keys.ts';
import type { CameraView } from '../../../project/outline/silhouette.ts';
import {
  fitToPicture,
  frameBox,
  frameTroupe,
  keyedViewpoint,
  toCamera,
  toViewpoint,
  type Viewpoint,
} from '../../../project/playback/viewpoint.ts';
import { posedBounds } from '../../../project/posing/posed-bounds.ts';
import { figureSize } from '../../../project/rigging/part-bounds.ts';
import { withDescendants } from '../../../project/rigging/rest-pose.ts';
import type { Vec3 } from '../../../rig/rig.ts';
import { cameraAxes, changeCamera, distanceToTarget, moved, spread } from '../../../view/camera.ts';
import { applyGesture, type Gesture } from '../../../view/orbit.ts';
import type { Studio } from '../studio.ts';

/** Where the viewport looks from: where the user has put it, or through the clip's camera keys. */
export class ViewCamera {
  /** In CSS pixels. */
  readonly size = signal<readonly [width: number, height: number]>([1, 1]);
  readonly followsKeys: Signal<boolean>;
  readonly aspect = computed(() => this.size.value[0] / this.size.value[1]);
  readonly hasKeys: ReadonlySignal<boolean>;
  readonly isKeyed: ReadonlySignal<boolean>;
  readonly shown: ReadonlySignal<Viewpoint>;
  readonly view = computed((): CameraView => {
    const [width, height] = this.size.value;
    return { camera: toCamera(fitToPicture(this.shown.value, this.aspect.value)), width, height };
  });
  readonly #studio: Studio;
  /** The user has moved away from the keyed camera, as they must to key the next. It lasts until the playhead moves. */
  readonly #hasLeft = signal(false);

  constructor(studio: Studio) {
    this.#studio = studio;
    this.followsKeys = studio.settings.followsCameraKeys;
    // Posing must not move the view, so only these frame it anew.
    const framingInputs = computed(() => {
      const { parts, troupe } = studio.project.value;
      return [studio.opened.value, parts.length, troupe.count, troupe.formation, troupe.spacing].join();
    });
    const framed = computed(() => {
      const [, aspect] = [framingInputs.value, this.aspect.value];
      return untracked(() => frameTroupe(studio.displayed.rig.value, studio.project.value.troupe, aspect));
    });
    this.hasKeys = computed(() => studio.mode.value === 'animate' && studio.clip.value.camera !== undefined);
    this.isKeyed = computed(() => this.hasKeys.value && this.followsKeys.value && !this.#hasLeft.value);
    this.shown = computed(() => {
      const free = studio.camera.value ?? framed.value;
      return this.isKeyed.value ? keyedViewpoint(studio.clip.value, studio.playhead.value, free) : free;
    });
    studio.presentView = () => this.shown.peek();
    for (const cause of [studio.playhead, studio.clipIndex, studio.opened, this.followsKeys]) {
      cause.subscribe(() => {
        this.#hasLeft.value = false;
      });
    }
    this.#showNewcomers();
  }

  /** Frames the first parts of an empty project, and a troupe that has grown, from the user's side. */
  #showNewcomers(): void {
    const studio = this.#studio;
    let [project, opened] = [studio.project.peek(), studio.opened.peek()];
    effect(() => {
      const [before, isSame] = [project, opened === studio.opened.value];
      [project, opened] = [studio.project.value, studio.opened.value];
      const from = studio.camera.peek();
      if (!isSame || !from) return;
      if (before.parts.length === 0 && project.parts.length > 0) studio.camera.value = undefined;
      else if (project.troupe.count > before.troupe.count)
        studio.camera.value = frameTroupe(
          studio.displayed.rig.peek(),
          project.troupe,
          this.aspect.peek(),
          from,
        );
    });
  }

  /** About how far the troupe reaches. */
  get #room(): number {
    return figureSize(this.#studio.project.value) * Math.sqrt(this.#studio.project.value.troupe.count);
  }

  #set(viewpoint: Viewpoint): void {
    const camera = toCamera(viewpoint);
    // An orthographic view cuts off what lies behind its eye, and looks the same from farther back.
    const retreat = camera.projection === 'orthographic' ? 2 * this.#room - distanceToTarget(camera) : 0;
    const eye = moved(camera.eye, cameraAxes(camera).forward, -Math.max(retreat, 0));
    batch(() => {
      if (this.isKeyed.value && this.#studio.playing.value)
        this.#studio.notices.say(
          'The camera keys steer the view. Turn off "Look through the keyed camera" to move it.',
        );
      this.#studio.camera.value = { ...viewpoint, eye };
      this.#hasLeft.value = true;
    });
  }

  steer({ orbit = [0, 0], pan = [0, 0], zoom = 1 }: Partial<Gesture>): void {
    const tall = Math.max(1 / this.aspect.value, 1);
    const gesture = { orbit, pan: [pan[0] * tall, pan[1] * tall], zoom } as const;
    this.#set(toViewpoint(applyGesture(toCamera(this.shown.value), gesture, this.#room)));
  }

  /** `side` is the direction from the target to the eye. Asked again, it looks from the opposite one. */
  lookFrom(side: Vec3): void {
    const from = this.shown.value;
    const distance = distanceToTarget(toCamera(from));
    const eye = moved(from.target, side, distance);
    const isThere = eye.every((value, axis) => Math.abs(value - from.eye[axis]) < 1e-6 * distance);
    this.#set({ ...from, eye: isThere ? moved(from.target, side, -distance) : eye });
  }

  switchProjection(): void {
    const from = toCamera(this.shown.value);
    const projection = from.projection === 'perspective' ? 'orthographic' : 'perspective';
    this.#set(toViewpoint(changeCamera(from, { projection })));
  }

  frameAll(): void {
    const { displayed, project } = this.#studio;
    this.#set(frameTroupe(displayed.rig.value, project.value.troupe, this.aspect.value, this.shown.value));
  }

  /** Frames the selected joints with their descendants, or the figure as it is posed. */
  frameSelection(): void {
    const { displayed, selection } = this.#studio;
    const chosen = withDescendants(displayed.stageRig.value.joints, selection.value);
    const bounds = posedBounds(
      displayed.stageRig.value,
      displayed.worlds.value,
      chosen.length > 0 ? new Set(chosen) : undefined,
    );
    this.#set(
      frameBox(this.shown.value, bounds, this.aspect.value, figureSize(this.#studio.project.value) / 4),
    );
  }

  /** Keys the view at the playhead. */
  key(): void {
    const studio = this.#studio;
    const camera = toCamera(this.shown.value);
    const height =
      camera.projection === 'perspective' ? distanceToTarget(camera) * spread(camera) : camera.height;
    batch(() => {
      studio.setMode('animate');
      studio.editClip('key the camera', (clip) =>
        keyCamera(clip, studio.playhead.value, { ...camera, height }),
      );
      this.#hasLeft.value = false;
    });
  }
}
