import type { Tempo } from '../project.ts';

/** Lines at `origin + n · step` seconds, for every whole n. */
export interface TimeGrid {
  readonly origin: number;
  readonly step: number;
}

export interface Tick {
  readonly time: number;
  /** Only the stronger lines have one. */
  readonly label?: string;
}

export const frameGrid = (framesPerSecond: number): TimeGrid => ({ origin: 0, step: 1 / framesPerSecond });

/** The tempo's grid, or frames when the tempo has no division. */
export function gridOf({ beatsPerMinute, firstBeat, division }: Tempo, framesPerSecond: number): TimeGrid {
  return division > 0
    ? { origin: firstBeat, step: 60 / beatsPerMinute / division }
    : frameGrid(framesPerSecond);
}

export function snapTo({ origin, step }: TimeGrid, time: number): number {
  return origin + Math.round((time - origin) / step) * step;
}

/** The next line strictly before (-1) or after (1) `time`. A key's 32-bit time counts as on its line. */
export function stepOn({ origin, step }: TimeGrid, time: number, way: -1 | 1): number {
  return origin + way * (Math.floor((way * (time - origin)) / step + 0.02) + 1) * step;
}

/** The least of 1, 2 or 5 times a power of ten that is not below `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

/** Such as `0.25`, `12` or `1:05.5`. */
export function timeTitle(seconds: number): string {
  const thousandths = Math.round(seconds * 1000);
  const rest = (thousandths % 60_000) / 1000;
  return thousandths < 60_000
    ? `${rest}`
    : `${Math.floor(thousandths / 60_000)}:${rest < 10 ? 0 : ''}${rest}`;
}

const CLOCK_STEPS = [15, 30, 60, 120, 300, 600, 1200, 1800];

/** The ruler's marks from `start` to `end`, in seconds or in bars and beats, with labels at least `gap` apart. */
export function ticksOf(
  tempo: Tempo,
  framesPerSecond: number,
  start: number,
  end: number,
  gap: number,
): Tick[] {
  const ticks: Tick[] = [];
  const mark = (origin: number, major: number, parts: number, labelOf: (n: number) => string): Tick[] => {
    const step = major / parts;
    for (let n = Math.floor((start - origin) / major) * parts; origin + n * step <= end; n++) {
      const time = origin + n * step;
      if (time > -1e-9) ticks.push(n % parts === 0 ? { time, label: labelOf(n / parts) } : { time });
    }
    return ticks;
  };
  const finest = gap / 8;
  if (tempo.division === 0) {
    // A labelled step is a whole count of frames, and also of hundredths of a second.
    const frames = [1, 3, 5, 6, 12, 15, 30, framesPerSecond].find(
      (count) =>
        framesPerSecond % count === 0 &&
        (100 * count) % framesPerSecond === 0 &&
        count >= gap * framesPerSecond,
    );
    const long = (gap > 10 && CLOCK_STEPS.find((step) => step >= gap)) || roundStep(gap);
    const major = frames ? frames / framesPerSecond : long;
    const choices = frames
      ? [frames, frames / 2, frames / 3, frames / 5, 1]
      : [long > 10 && long < 600 ? 3 : 5, 2];
    const parts = choices.find((count) => Number.isInteger(count) && major / count >= finest) ?? 1;
    return mark(0, major, major === 2 ? 4 : parts, (n) => timeTitle(n * major));
  }
  const { beatsPerBar, firstBeat, division } = tempo;
  const beat = 60 / tempo.beatsPerMinute;
  const bar = beat * beatsPerBar;
  if (beat >= gap) {
    return mark(firstBeat, beat, division, (n) => {
      const bars = Math.floor(n / beatsPerBar);
      return `${bars + 1}.${n - bars * beatsPerBar + 1}`;
    });
  }
  const bars = 2 ** Math.max(Math.ceil(Math.log2(gap / bar)), 0);
  const choices = [bars * beatsPerBar * division, bars * beatsPerBar, Math.min(bars, 4)];
  const parts = choices.find((count) => (bars * bar) / count >= finest) ?? 1;
  return mark(firstBeat, bars * bar, parts, (n) => `${n * bars + 1}`);
}
