import type { Drawn } from '../engine/gpu-engine.ts';
import type { CrowdEvent } from '../engine/members/crowd-events.ts';
import type { Camera } from '../view/camera.ts';
import type { DeviceStatus } from './device-host.ts';
import type { Failure } from './expose.ts';
import type { FrameTimes } from './frame-meter.ts';

/** What the host tells the page unasked. Notices share the channel of replies, so they keep their order. */
export type Notice =
  /** A back end needs a new one: see `Host.takeCanvas`. */
  | { readonly notice: 'canvas' }
  | { readonly notice: 'backend'; readonly status: DeviceStatus }
  /** `changes` counts the `setCamera` calls that it reflects. */
  | { readonly notice: 'camera'; readonly camera: Camera; readonly changes: number }
  | { readonly notice: 'frame'; readonly time: number }
  | ({ readonly notice: 'crowd' } & CrowdEvent)
  | { readonly notice: 'error'; readonly failure: Failure };

export interface Stats extends FrameTimes, Drawn {
  /** Of all crowds, in view or not. */
  readonly members: number;
  /** The stage's clock, in seconds. */
  readonly time: number;
  readonly playing: boolean;
}
