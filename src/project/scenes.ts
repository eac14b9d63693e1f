import { createDancer, createRobot } from '../figures/index.ts';
import type { Rig } from '../rig/rig.ts';
import { createCourseProject } from './course-figure.ts';
import type { EditorState } from './editor-state.ts';
import { projectFromRig } from './from-rig.ts';
import { createProject, type Project } from './project.ts';

export interface Scene {
  readonly project: Project;
  readonly place: Partial<EditorState>;
}

/** The dance, or else the first clip. */
export function openingClip(clips: readonly { readonly name: string }[]): number {
  return Math.max(
    clips.findIndex(({ name }) => name === 'Dance'),
    0,
  );
}

/** A model as a project: on its opening clip, or ready to be rigged if it has none. */
export function sceneOf(rig: Rig): Scene {
  return {
    project: projectFromRig(rig),
    place: { mode: rig.clips.length > 0 ? 'animate' : 'rig', clip: openingClip(rig.clips) },
  };
}

/** What `?scene=` opens. */
export const SCENES = {
  empty: () => ({ project: createProject(), place: { tool: 'move' } }),
  arms: () => ({
    project: createCourseProject(),
    place: {
      mode: 'animate',
      tool: 'course',
      selection: [0],
      camera: { projection: 'orthographic', eye: [0, 0, 5], target: [0, 0, 0], fov: 40, height: 2 },
    },
  }),
  robot: () => sceneOf(createRobot()),
  dancer: () => sceneOf(createDancer()),
} satisfies Record<string, () => Scene>;

export type SceneName = keyof typeof SCENES;
