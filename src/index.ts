export type { Camera } from './rig/camera.ts';
export type { AngleTrack, Clip, Interpolation, PropertyTrack, Track } from './rig/clip.ts';
export type { Rgb } from './rig/color.ts';
export { type ErrorCode, RigstageError } from './rig/error.ts';
export type { DirectionalLight, Lighting, PointLight } from './rig/lighting.ts';
export { createMaterial, type Material, type Picture, type Texture } from './rig/material.ts';
export {
  type Bounds,
  createJoint,
  type Joint,
  type Mesh,
  type MorphTarget,
  type Part,
  type Quaternion,
  type Rig,
  type Skin,
  type Vec3,
} from './rig/rig.ts';
export { createStage, type StageOptions } from './stage/create-stage.ts';
export type { Crowd, CrowdOptions, GlideOptions, PlayOptions } from './stage/crowd.ts';
export type { MemberValues } from './stage/member-values.ts';
export type { Model } from './stage/model.ts';
export type { Source } from './stage/model-source.ts';
export type { BackendChoice, BackendName, FrameProfile, Stats } from './stage/protocol.ts';
export type { FloorOptions, FogOptions } from './stage/setting.ts';
export type { Stage, StageEvents } from './stage/stage.ts';
