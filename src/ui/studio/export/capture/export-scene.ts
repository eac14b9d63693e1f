import type { Stage } from '../../../../index.ts';
import { compile } from '../../../../project/compile.ts';
import { frameTroupe, keyedViewpoint, type Viewpoint } from '../../../../project/playback/viewpoint.ts';
import type { Project, ProjectClip } from '../../../../project/project.ts';
import { memoize } from '../../../../rig/memoize.ts';
import { StageSync } from '../../viewport/stage-sync.ts';

/** In pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Everything that determines the exported frames. It is immutable, so later edits do not reach an export. */
export interface ExportScene extends Size {
  readonly project: Project;
  readonly clip: ProjectClip;
  /** For a clip with no camera keys. Without it, the troupe is framed. */
  readonly viewpoint?: Viewpoint;
  /** Leaves out the backdrop and the floor. */
  readonly isTransparent?: boolean;
}

const sceneStateOf = memoize((scene: ExportScene) => {
  const { project, clip, width, height, isTransparent } = scene;
  const rig = compile({ ...project, clips: [clip] });
  const aspect = width / height;
  return {
    ...project,
    ...(isTransparent && {
      backdrop: { ...project.backdrop, floor: false },
      rendering: { ...project.rendering, showsEnvironment: false },
    }),
    rig,
    aspect,
    viewpoint: scene.viewpoint ?? frameTroupe(rig, project.troupe, aspect),
    hasGrid: false,
  };
});

/** Returns a function that sets up an empty stage for one moment of an export. `seeks` is as for `StageSync.show`. */
export async function prepareStage(
  stage: Stage,
): Promise<(scene: ExportScene, time: number, seeks?: boolean) => Promise<void>> {
  const stageSync = await StageSync.start(stage);
  return (scene, time, seeks) => {
    const showing = sceneStateOf(scene);
    const viewpoint = keyedViewpoint(scene.clip, time, showing.viewpoint);
    const shown = stageSync.show({ ...showing, time, viewpoint }, seeks);
    if (scene.isTransparent) stage.setBackground('transparent');
    return shown;
  };
}

/** The back end of exports and their previews. It draws the same picture as WebGPU, and every browser has it. */
export const EXPORT_BACKEND = 'webgl2';
