import {
  forgetLastFbx,
  isFbx,
  type Reader,
  readBytesAlone,
  readWithRigstage,
  readWithThree,
} from './readers.ts';
import { type RetargetRace, raceRetarget } from './retarget.ts';
import { SAMPLES } from './samples.ts';

const READERS = { rigstage: readWithRigstage, three: readWithThree, bytes: readBytesAlone };
const MIN_ROUNDS = 3;
/** From this size on, garbage is collected between turns, so that no reader pays for another's. */
const LARGE = 5e6;

type ReaderName = keyof typeof READERS;

export interface Race {
  readonly bytes: number;
  /** What both readers found in the file. */
  readonly amount: string;
  /** Milliseconds, one for each round. */
  readonly times: Record<ReaderName, number[]>;
  /** Only of the files that have a target for it. */
  readonly memory?: Record<'rigstage' | 'three', Memory>;
}

/** Bytes by which one read grows the heap, array buffers included. */
export interface Memory {
  /** As it ends, with the garbage that has not been collected yet. */
  readonly atEnd: number;
  /** After a collection, while its result is held. */
  readonly kept: number;
}

/** Chromium's own figure, which is exact with `--enable-precise-memory-info`. */
const heapSize = (): number =>
  (performance as Performance & { memory: { usedJSHeapSize: number } }).memory.usedJSHeapSize;

async function collectGarbage(): Promise<void> {
  forgetLastFbx();
  // Array buffers are freed a little after the collection that finds them.
  for (let round = 0; round < 3; round++) {
    globalThis.gc?.();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

async function measureMemory(read: Reader, file: File): Promise<Memory> {
  await collectGarbage();
  const before = heapSize();
  const describe = await read(file);
  const atEnd = heapSize() - before;
  await collectGarbage();
  const kept = heapSize() - before;
  describe();
  return { atEnd, kept };
}

/** Of an FBX file's polygons, three.js drops the few triangles that have no area. */
function agree(file: File, ours: string, theirs: string): boolean {
  if (!isFbx(file)) return ours === theirs;
  const [a, b] = [ours, theirs].map((amount) => amount.match(/\d+/g)?.map(Number) ?? []);
  return a.every((count, i) => Math.abs(count - b[i]) <= 0.01 * count);
}

/** The readers take turns, in an order that is reversed each round, for about `budget` milliseconds. */
async function race(file: File, budget: number): Promise<Race> {
  const names = Object.keys(READERS) as ReaderName[];
  const times: Race['times'] = { rigstage: [], three: [], bytes: [] };
  const amounts = { rigstage: '', three: '', bytes: '' };
  const takeTurn = async (name: ReaderName): Promise<void> => {
    const start = performance.now();
    const describe = await READERS[name](file);
    times[name].push(performance.now() - start);
    amounts[name] ||= describe();
  };

  const end = performance.now() + budget;
  for (let round = 0; round < MIN_ROUNDS || performance.now() < end; round++) {
    for (const name of names.reverse()) {
      if (file.size >= LARGE) globalThis.gc?.();
      await takeTurn(name);
    }
  }
  if (!agree(file, amounts.rigstage, amounts.three)) {
    throw new Error(`In ${file.name}, Rigstage read ${amounts.rigstage}, but three.js ${amounts.three}.`);
  }
  return { bytes: file.size, amount: amounts.three, times };
}

const calls = {
  sampleNames: (): string[] => Object.keys(SAMPLES),

  raceSample: async (name: string, bytes: number, budget: number): Promise<Race> =>
    race(await SAMPLES[name](bytes), budget),

  raceRetarget: (seconds: number, budget: number): Promise<RetargetRace> =>
    raceRetarget([...(document.querySelector('input')?.files ?? [])], seconds, budget),

  /** The file in the page's input is first copied to memory, where the samples are. */
  async raceChosen(budget: number): Promise<Race> {
    const [chosen] = document.querySelector('input')?.files ?? [];
    const file = new File([await chosen.arrayBuffer()], chosen.name);
    const timed = await race(file, budget);
    if (!isFbx(file)) return timed;
    const three = await measureMemory(readWithThree, file);
    return { ...timed, memory: { three, rigstage: await measureMemory(readWithRigstage, file) } };
  },
};

declare global {
  var readerBench: typeof calls;
}
globalThis.readerBench = calls;
