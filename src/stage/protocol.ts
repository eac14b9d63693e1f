// All that the page knows of the workers: their types.

export type { Turn } from '../view/camera-controller.ts';
export type { Gesture } from '../view/orbit.ts';
export type { BackendName } from '../worker/backend.ts';
export type { BackendChoice, DisplayStatus } from '../worker/device-host.ts';
export type { Failure, LifeSign } from '../worker/expose.ts';
export type { Engine, EngineSetup } from '../worker/host.ts';
export type { LoaderCalls, LoadProgress, PreparedModel } from '../worker/loader-worker.ts';
export type { Notice, Stats } from '../worker/notices.ts';
export type { FrameProfile } from '../worker/renderer.ts';
export type { Change } from '../worker/scene/changes.ts';
export type { PlayOrder } from '../worker/scene/crowd-clips.ts';
export type { CrowdEvent } from '../worker/scene/crowd-events.ts';
export type { CrowdSetup, GlideOrder } from '../worker/scene/crowd-state.ts';
export type { Retreat } from '../worker/scene/retreat.ts';
