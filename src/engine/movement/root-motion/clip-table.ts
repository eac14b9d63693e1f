import structs from '../../../../shaders/engine/movement/root_motion.wgsl?layout';
import { clipTime } from '../../../rig/clip.ts';
import { rootTravel, type Travel } from '../../../rig/travel/root-travel.ts';
import { Tracer } from '../../../rig/travel/trace-joints.ts';
import type { Records } from '../../members/records.ts';
import type { PackedModel } from '../../pack/packed-model.ts';
import { createRows } from '../rows.ts';
import { addTravel, NO_TRAVEL, repeatTravel, travelOn } from './travel.ts';

const { offsets: ClipRow } = structs.ClipRow;

const tables = new WeakMap<readonly number[], ClipTable>();

/** The durations and the root motion of a model's clips, as shaders/engine/movement/root_motion.wgsl reads them. */
export class ClipTable {
  readonly rows: Records;
  readonly durations: readonly number[];
  /** For each clip, the most units a second by which it moves the model's origin. 0 if it does not. */
  readonly paces: readonly number[];
  /** The farthest that any clip takes the model's origin. */
  readonly reach: number = 0;
  /** Whether any clip has root motion. */
  readonly hasTravel: boolean;
  readonly #travels: readonly (readonly Travel[] | undefined)[];
  readonly #rig: PackedModel['rig'];

  /** It is made once for a model's clips as they are. */
  static of(model: PackedModel): ClipTable {
    const known = tables.get(model.durations);
    const table = known && known.#rig?.clips === model.rig?.clips ? known : new ClipTable(model);
    tables.set(model.durations, table);
    return table;
  }

  private constructor({ rig, durations, restBounds }: PackedModel) {
    const tracer = rig && new Tracer(rig, restBounds);
    const travels = durations.map((_, clip) =>
      tracer && rig.clips[clip] ? rootTravel(tracer, rig.clips[clip]) : undefined,
    );
    [this.#rig, this.#travels, this.durations] = [rig, travels, durations];
    this.hasTravel = travels.some(Boolean);
    this.rows = createRows(travels.reduce((sum, steps) => sum + 1 + (steps?.length ?? 0), 1));
    const { words, floats } = this.rows;
    let row = 1 + durations.length;
    for (const [clip, steps = []] of travels.entries()) {
      const at = 4 * (clip + 1);
      floats[at + ClipRow.duration] = durations[clip];
      words[at + ClipRow.travels] = row;
      words[at + ClipRow.steps] = Math.max(steps.length - 1, 0);
      for (const travel of steps) {
        floats.set(travel, 4 * row++);
        this.reach = Math.max(this.reach, Math.hypot(travel[0], travel[1]));
      }
    }
    this.paces = travels.map((steps = [], clip) => {
      const lengths = steps
        .slice(1)
        .map(([x, z], step) => Math.hypot(x - steps[step][0], z - steps[step][1]));
      return (Math.max(0, ...lengths) * lengths.length) / durations[clip] || 0;
    });
  }

  /** Whether a clip has any root motion. */
  travels(clip: number): boolean {
    return this.#travels[clip] !== undefined;
  }

  /** Since the clip's start. */
  travelAt(clip: number, time: number): Travel {
    const travels = this.#travels[clip];
    if (!travels) return NO_TRAVEL;
    const steps = Math.min(Math.max(time / this.durations[clip], 0), 1) * (travels.length - 1);
    const whole = Math.min(Math.floor(steps), travels.length - 2);
    return addTravel(
      addTravel(NO_TRAVEL, travels[whole], whole + 1 - steps),
      travels[whole + 1],
      steps - whole,
    );
  }

  /** The same for a playhead that may have gone round any number of times. */
  travelAfter(clip: number, playhead: number, loops: boolean): Travel {
    const duration = this.durations[clip];
    const time = clipTime(duration, playhead, loops);
    const laps = loops ? Math.round((playhead - time) / duration) : 0;
    return travelOn(repeatTravel(this.travelAt(clip, duration), laps), this.travelAt(clip, time));
  }
}
