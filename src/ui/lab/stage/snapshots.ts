import { growTowards, type SafeCount } from '../method/back-off.ts';
import { differenceOf } from '../method/difference.ts';
import type { Job } from '../method/subject.ts';
import type { SplitResult } from '../results/results.ts';
import type { TestStage } from './test-stage.ts';

/** Along the camera path: where the camera faces the crowd, and the clip is well under way. */
const PLACE = 0.5;

export interface Pictures {
  readonly safe: SafeCount;
  /** One for each stage. */
  readonly images: readonly ImageData[];
  /** With two stages. */
  readonly difference?: { readonly image: ImageData; readonly result: SplitResult };
}

/** Draws the same moment on each stage, with as many members, up to `goal`, as all of them can draw safely. */
export async function takeSnapshots(stages: readonly TestStage[], goal: number, job: Job): Promise<Pictures> {
  let safe: SafeCount = { count: goal, frameTime: 0 };
  for (const stage of stages) {
    const own = await growTowards(stage, safe.count, job);
    if (own.count < safe.count) safe = own;
  }
  const images: ImageData[] = [];
  for (const subject of stages) {
    await subject.setCount(safe.count, job.signal);
    await subject.timeFrame(PLACE);
    images.push(await subject.stage.snapshot());
  }

  if (images.length < 2) return { safe, images };
  const [{ data, width, height }, other] = images;
  const { pixels, share, largest } = await differenceOf(data, other.data);
  const result: SplitResult = { size: [width, height], count: safe.count, share, largest };
  return { safe, images, difference: { image: new ImageData(pixels, width, height), result } };
}
