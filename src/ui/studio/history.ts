import { computed, signal } from '@preact/signals';

/** Steps kept. They share all that they did not change, so most cost a few kilobytes. */
const DEPTH = 1000;

interface Step<State> {
  readonly label: string;
  /** On the far side of the step from the present. */
  readonly state: State;
}

/** The states before and after the present one, for undo and redo. */
export class History<State> {
  readonly #stacks = signal<Record<'undo' | 'redo', readonly Step<State>[]>>({ undo: [], redo: [] });
  /** What the next undo and redo would be of. */
  readonly undoLabel = computed(() => this.#stacks.value.undo.at(-1)?.label);
  readonly redoLabel = computed(() => this.#stacks.value.redo.at(-1)?.label);
  #gesture: object | undefined;

  /** Whether the last step belongs to this gesture, and may still grow. */
  continues(gesture: object | undefined): boolean {
    return gesture !== undefined && gesture === this.#gesture;
  }

  /** Notes the state before an edit. Edits in a row with the same `gesture` are one step. */
  record(label: string, state: State, gesture?: object): void {
    if (this.continues(gesture)) return;
    this.#gesture = gesture;
    this.#stacks.value = { undo: [...this.#stacks.peek().undo.slice(1 - DEPTH), { label, state }], redo: [] };
  }

  /** Gives the state to go to, and keeps `present` for the way back if it is given. */
  step(way: 'undo' | 'redo', present?: State): State | undefined {
    const stacks = this.#stacks.peek();
    const step = stacks[way].at(-1);
    if (!step) return undefined;
    const back = way === 'undo' ? 'redo' : 'undo';
    const kept = present ? [...stacks[back], { label: step.label, state: present }] : stacks[back];
    this.#gesture = undefined;
    this.#stacks.value = { ...stacks, [way]: stacks[way].slice(0, -1), [back]: kept };
    return step.state;
  }

  clear(): void {
    this.#gesture = undefined;
    this.#stacks.value = { undo: [], redo: [] };
  }
}
