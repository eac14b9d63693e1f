import type { FrameProfile } from '../../../index.ts';

/** Milliseconds. A browser that takes longer to report even an empty frame is timing its own delay. */
export const LONG_WAIT = 8;

/** Milliseconds, but for `frames`. */
export interface Timing {
  readonly frames: number;
  readonly median: number;
  readonly p95: number;
  readonly p99: number;
  /** The median of the worker's script. */
  readonly script: number;
  /** The median of all passes together, where the device has timers. */
  readonly gpu: number | undefined;
  /** Of every frame, in the order drawn. */
  readonly frameTimes: readonly number[];
}

/** Interpolates between the two nearest values. `share` runs from 0 to 1. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const place = share * (sorted.length - 1);
  const below = sorted[Math.floor(place)];
  return below + (place % 1) * (sorted[Math.ceil(place)] - below);
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

export function gpuTime({ passes }: FrameProfile): number | undefined {
  return passes && Object.values(passes).reduce((sum, time) => sum + time, 0);
}

/** Empty frames are timed at least this many times, and while they stay slow, for this many milliseconds in all. */
const [WAIT_TRIES, WAIT_PATIENCE] = [5, 1000];

/** The browser's delay in reporting a frame. A page that is still loading makes the first tries slow on any browser. */
export async function measureWait(timeEmptyFrame: () => Promise<FrameProfile>): Promise<number> {
  let [wait, spent] = [Infinity, 0];
  for (let tries = 0; tries < WAIT_TRIES || (wait > LONG_WAIT && spent < WAIT_PATIENCE); tries++) {
    const { frameTime } = await timeEmptyFrame();
    [wait, spent] = [Math.min(wait, frameTime), spent + frameTime];
  }
  return wait;
}

/** Subtracts a long reporting delay, `wait`, from the frame time, but never goes below the script and GPU time. */
export function withoutWait(profile: FrameProfile, wait: number): FrameProfile {
  if (wait <= LONG_WAIT) return profile;
  const accounted = profile.scriptTime + (gpuTime(profile) ?? 0);
  return { ...profile, frameTime: Math.max(profile.frameTime - wait, accounted) };
}

export function summarise(profiles: readonly FrameProfile[]): Timing {
  const frameTimes = profiles.map(({ frameTime }) => frameTime);
  const gpuTimes = profiles.flatMap((profile) => gpuTime(profile) ?? []);
  return {
    frames: profiles.length,
    median: median(frameTimes),
    p95: quantile(frameTimes, 0.95),
    p99: quantile(frameTimes, 0.99),
    script: median(profiles.map(({ scriptTime }) => scriptTime)),
    gpu: gpuTimes.length > 0 ? median(gpuTimes) : undefined,
    frameTimes,
  };
}
