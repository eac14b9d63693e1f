import type { Stage } from '../../../../index.ts';
import { compile } from '../../../../project/compile.ts';
import { frameTroupe, keyedViewpoint, type Viewpoint } from '../../../../project/playback/viewpoint.ts';
import type { Project, ProjectClip } from '../../../../project/project.ts';
import { memoize } from '../../../../rig/memoize.ts';
import { Dresser } from '../../viewport/stage-sync.ts';

/** In pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** All that decides what frames show. None of it can change, so later edits do not reach an export. */
export interface Take extends Size {
  readonly project: Project;
  readonly clip: ProjectClip;
  /** For a clip with no camera keys. Without it, the troupe is framed. */
  readonly viewpoint?: Viewpoint;
  /** Leaves out the backdrop and the floor. */
  readonly isTransparent?: boolean;
}

const showingOf = memoize((take: Take) => {
  const { project, clip, width, height, isTransparent } = take;
  const rig = compile({ ...project, clips: [clip] });
  const aspect = width / height;
  return {
    ...project,
    ...(isTransparent && { backdrop: { ...project.backdrop, floor: false } }),
    rig,
    aspect,
    viewpoint: take.viewpoint ?? frameTroupe(rig, project.troupe, aspect),
    hasGrid: false,
  };
});

/** Gives the function that dresses an empty stage for a moment of a take. `seeks` is as for `Dresser.show`. */
export async function prepareStage(
  stage: Stage,
): Promise<(take: Take, time: number, seeks?: boolean) => Promise<void>> {
  const dresser = await Dresser.start(stage);
  return (take, time, seeks) => {
    const showing = showingOf(take);
    const viewpoint = keyedViewpoint(take.clip, time, showing.viewpoint);
    const shown = dresser.show({ ...showing, time, viewpoint }, seeks);
    if (take.isTransparent) stage.setBackground('transparent');
    return shown;
  };
}

/** Of exports and their previews. It draws the same picture, and Firefox's WebGPU waits 100 ms after each frame. */
export const EXPORT_BACKEND = 'webgl2';
