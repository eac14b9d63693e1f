export { type ErrorCode, RigstageError } from '../rig/error.ts';
export { graft, type Placement } from '../rig/graft.ts';
export { addClips } from '../rig/retarget/add-clips.ts';
export type { JointMap } from '../rig/retarget/match/overrides.ts';
export type { RetargetOptions } from '../rig/retarget/retarget.ts';
export type { Rig } from '../rig/rig.ts';
export { writeGlb } from './gltf/write/write-glb.ts';
export { LIMITS } from './limits.ts';
export { clipFromRows, type RowOptions } from './poses/clip-from-rows.ts';
export {
  type ColumnMap,
  type ColumnTurn,
  type JointOrder,
  oneAxisMap,
  twoAxisMap,
} from './poses/column-map.ts';
export { type PoseText, type PoseTextOptions, parsePoseText } from './poses/parse-pose-text.ts';
export { writePoseText } from './poses/write-pose-text.ts';
export { type ModelSource, readModel } from './read-model.ts';
export type { PoseOptions, ReadOptions } from './read-options.ts';
