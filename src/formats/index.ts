export { type ErrorCode, RigstageError } from '../rig/error.ts';
export { LIMITS } from './limits.ts';
export { type ModelSource, readModel } from './read-model.ts';
export type { PoseOptions, ReadOptions } from './read-options.ts';
