import { formatCount } from '../../../count.ts';

/** Milliseconds of frames that it takes for an estimate to be worth showing. */
const SETTLING = 1000;

/** Such as "45 s" or "3 min 20 s". */
export function formatSeconds(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${Number(seconds.toFixed(2))} s`;
  return `${formatCount(Math.floor(whole / 60))} min${whole % 60 > 0 ? ` ${whole % 60} s` : ''}`;
}

/** Returns a function that describes the progress. Timing starts after the first frame, which includes the start-up. */
export function watchFrames(now = () => performance.now()): (done: number, count: number) => string {
  let started: number | undefined;
  return (done, count) => {
    started ??= now();
    const spent = now() - started;
    const frames = `Frame ${formatCount(done)} of ${formatCount(count)}`;
    if (done === count) return 'Finishing the file';
    if (spent < SETTLING) return frames;
    const left = ((spent / 1000) * (count - done)) / (done - 1);
    const step = left < 30 ? 1 : left < 300 ? 10 : 60;
    return `${frames}, about ${formatSeconds(Math.ceil(left / step) * step)} left`;
  };
}
