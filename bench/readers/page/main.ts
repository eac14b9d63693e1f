import { readBytesAlone, readWithRigstage, readWithThree } from './readers.ts';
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
  if (amounts.rigstage !== amounts.three) {
    throw new Error(`In ${file.name}, Rigstage read ${amounts.rigstage}, but three.js ${amounts.three}.`);
  }
  return { bytes: file.size, amount: amounts.three, times };
}

const calls = {
  sampleNames: (): string[] => Object.keys(SAMPLES),

  raceSample: async (name: string, bytes: number, budget: number): Promise<Race> =>
    race(await SAMPLES[name](bytes), budget),

  /** The file in the page's input is first copied to memory, where the samples are. */
  async raceChosen(budget: number): Promise<Race> {
    const [file] = document.querySelector('input')?.files ?? [];
    return race(new File([await file.arrayBuffer()], file.name), budget);
  },
};

declare global {
  var readerBench: typeof calls;
}
globalThis.readerBench = calls;
