import { computed, signal } from '@preact/signals';

/** Steps kept. They share all that they did not change, so most cost a few kilobytes. */
const DEPTH = 1000;
/** Large steps are forgotten sooner: when together they hold more than these bytes, down to a few. */
const [MAX_BYTES, FEWEST] = [2 ** 29, 20];

interface Step<State> {
  readonly label: string;
  /** The state that undoing or redoing the step leads to. */
  readonly state: State;
  readonly bytes: number;
}

type Stacks<State> = Record<'undo' | 'redo', readonly Step<State>[]>;

function latestOf<State>(steps: readonly Step<State>[]): Step<State>[] {
  let count = 0;
  for (let bytes = 0; count < Math.min(steps.length, DEPTH); count++) {
    bytes += steps[steps.length - 1 - count].bytes;
    if (bytes > MAX_BYTES && count >= FEWEST) break;
  }
  return steps.slice(-count);
}

/** The states before and after the present one, for undo and redo. */
export class History<State> {
  readonly #stacks = signal<Stacks<State>>({ undo: [], redo: [] });
  /** What the next undo and redo would be of. */
  readonly undoLabel = computed(() => this.#stacks.value.undo.at(-1)?.label);
  readonly redoLabel = computed(() => this.#stacks.value.redo.at(-1)?.label);
  /** The gesture that the last step belongs to, while that step may still grow. */
  #open: { readonly gesture: object; readonly before: Stacks<State> } | undefined;

  /** Notes the state before an edit, and the bytes that only it holds. Edits in a row with the same `gesture` are one step. */
  record(label: string, state: State, gesture?: object, bytes = 0): void {
    if (gesture && gesture === this.#open?.gesture) return;
    const before = this.#stacks.peek();
    this.#open = gesture && { gesture, before };
    this.#stacks.value = { undo: latestOf([...before.undo, { label, state, bytes }]), redo: [] };
  }

  /** Returns the state to go to, and keeps `present` for the way back. */
  step(way: 'undo' | 'redo', present: State): State | undefined {
    const stacks = this.#stacks.peek();
    const step = stacks[way].at(-1);
    if (!step) return undefined;
    const back = way === 'undo' ? 'redo' : 'undo';
    this.#open = undefined;
    this.#stacks.value = {
      ...stacks,
      [way]: stacks[way].slice(0, -1),
      [back]: [...stacks[back], { ...step, state: present }],
    };
    return step.state;
  }

  /** Forgets the gesture's step, if it is the last, and returns the state before it. The redo stack is restored too. */
  revert(gesture: object): State | undefined {
    if (gesture !== this.#open?.gesture) return undefined;
    const state = this.#stacks.peek().undo.at(-1)?.state;
    this.#stacks.value = this.#open.before;
    this.#open = undefined;
    return state;
  }

  clear(): void {
    this.#open = undefined;
    this.#stacks.value = { undo: [], redo: [] };
  }
}
