// All that the page knows of the host and the loader workers: their types.

export type { PlayOrder } from '../engine/members/crowd-clips.ts';
export type { CrowdEvent } from '../engine/members/crowd-events.ts';
export type { CrowdSetup, GlideOrder } from '../engine/members/crowd-state.ts';
export type { MovementCall } from '../engine/movement/calls.ts';
export type { PlayStyle } from '../engine/movement/movement.ts';
export type { BackendName } from '../render/backend.ts';
export type { FrameProfile } from '../render/renderer.ts';
export type { Change } from '../render/scene-changes.ts';
export type { Turn } from '../view/camera-controller.ts';
export type { Gesture } from '../view/orbit.ts';
export type { BackendChoice, DeviceStatus } from '../worker/device-host.ts';
export type { Failure, LockNotice } from '../worker/expose.ts';
export type { Host, HostSetup } from '../worker/host.ts';
export type { LoaderCalls, LoadProgress, PreparedModel } from '../worker/loader-worker.ts';
export type { Notice, Stats } from '../worker/notices.ts';
