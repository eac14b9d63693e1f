import type { Camera } from '../view/camera.ts';
import type { ChannelValue } from './keys/channels.ts';
import type { Settings } from './settings.ts';

/** `'rig'` shows and edits the rest pose; `'animate'`, the clip at the playhead. */
export const MODES = ['rig', 'animate'] as const;
export type Mode = (typeof MODES)[number];

export const TOOLS = ['select', 'move', 'rotate', 'scale', 'pivot', 'ik', 'course'] as const;
export type Tool = (typeof TOOLS)[number];

/** The studio's state for a project. It is saved with the project, but changing it is not an edit. */
export interface EditorState {
  readonly mode: Mode;
  readonly tool: Tool;
  readonly clip: number;
  /** Seconds into the clip. */
  readonly playhead: number;
  /** Joints. The last is the one that the gizmo and the inspector show. */
  readonly selection: readonly number[];
  /** Values posed at the playhead but not keyed. */
  readonly draft: readonly ChannelValue[];
  /** Without it the figure is framed. */
  readonly camera?: Omit<Camera, 'near' | 'far'>;
  /** Those that are left out stay as they are in the tab that opens the project. */
  readonly settings?: Partial<Settings>;
}

export const DEFAULT_EDITOR_STATE: EditorState = {
  mode: 'rig',
  tool: 'select',
  clip: 0,
  playhead: 0,
  selection: [],
  draft: [],
};
