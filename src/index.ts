export type { AngleTrack, Clip, Interpolation, PropertyTrack, Track } from './rig/clip.ts';
export { type ErrorCode, RigstageError } from './rig/error.ts';
export type { GltfData } from './rig/gltf-data.ts';
export { graft, type Placement } from './rig/graft.ts';
export { createMaterial, type Material, type Picture, type Texture } from './rig/material.ts';
export type { JointMap } from './rig/retarget/match/overrides.ts';
export type { Humanoid, HumanoidRole } from './rig/retarget/roles.ts';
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
export {
  type BoxOptions,
  type CylinderOptions,
  createBox,
  createCylinder,
  createQuad,
  createSphere,
  type QuadOptions,
  type SphereOptions,
} from './rig/shapes.ts';
export type { SourceFile } from './rig/sources.ts';
export type {
  BlendSettings,
  HeightField,
  Path,
  PathOptions,
  RootMotion,
} from './rig/threads/movement-options.ts';
export { createStage, type StageOptions } from './stage/create-stage.ts';
export type { AppearanceChanges, AppearanceValues } from './stage/crowd/appearance-values.ts';
export type { Attachment, AttachOptions } from './stage/crowd/attachments.ts';
export type { BlendOptions, Crowd, FollowOptions } from './stage/crowd/crowd.ts';
export type { CrowdEvents } from './stage/crowd/crowd-listeners.ts';
export type { CrowdOptions, GlideOptions, PlayOptions } from './stage/crowd/crowd-options.ts';
export type {
  MemberChanges,
  MemberRange,
  MemberSelection,
  MemberValues,
} from './stage/crowd/member-values.ts';
export type { PickOptions, PickResult } from './stage/crowd/pick.ts';
export type { MaterialChanges, Model } from './stage/model/model.ts';
export type { LoadOptions, Source } from './stage/model/model-source.ts';
export { createTexture, loadPicture } from './stage/model/picture.ts';
export type { EnvironmentSource } from './stage/options/environment.ts';
export type { FloorOptions, FogOptions } from './stage/options/scenery.ts';
export type { SnapshotOptions } from './stage/options/snapshot.ts';
export type { BackendChoice, BackendName, FrameProfile, Stats } from './stage/protocol.ts';
export type { Stage } from './stage/stage.ts';
export type { StageEvents } from './stage/stage-events.ts';
export type { Camera, Ray } from './view/camera.ts';
export type { Color, Rgb } from './view/color.ts';
export type { EnvironmentOptions } from './view/environment/environment.ts';
export type { DirectionalLight, Lighting, PointLight } from './view/lighting.ts';
export type { Shading } from './view/scenery.ts';
