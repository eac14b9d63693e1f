import {
  type Column,
  EDIT_HEADER,
  FIELD_NAMES,
  forEachRun,
  MEMBER_FIELDS,
} from '../../rig/threads/member-fields.ts';
import type { PlayOrder } from '../members/crowd-clips.ts';
import type { CrowdEvents } from '../members/crowd-events.ts';
import type { CrowdEdits, CrowdState, GlideOrder } from '../members/crowd-state.ts';
import { REMOVED } from '../members/placement/placement-records.ts';
import type { Scene } from './scene.ts';

/** Applies one batch of changes to crowds and the clock, all at one moment. None of them takes memory on the GPU. */
export class CrowdChanges {
  readonly #scene: Scene;
  readonly #events: CrowdEvents;
  readonly #time: number;
  readonly #edits: Float32Array;

  /** `edits` are laid out as src/rig/threads/member-fields.ts says. */
  constructor(scene: Scene, events: CrowdEvents, edits: Float32Array) {
    this.#scene = scene;
    this.#events = events;
    this.#time = scene.clock.read();
    this.#edits = edits;
  }

  /** A crowd that could not be added has been reported already. */
  #edit(id: number, edit: (edits: CrowdEdits, crowd: CrowdState) => void): void {
    const crowd = this.#scene.crowds.get(id);
    if (crowd) edit(crowd.edits, crowd);
    this.#scene.edited();
    this.#events.watch(id);
  }

  /** Applies the edits from one place in their array to before another: each to its own run, or all to a list. */
  editMembers(from: number, to: number, members?: Uint32Array): void {
    const edits = this.#edits;
    for (let at = from; at < to; ) {
      const field = FIELD_NAMES[edits[at + 1]];
      const [first, count, stride] = [edits[at + 2] | 0, edits[at + 3] | 0, edits[at + 4] | 0];
      const end = at + EDIT_HEADER + (stride ? count * stride : (MEMBER_FIELDS[field] ?? 1));
      const values = edits.subarray(at + EDIT_HEADER, end);
      this.#edit(edits[at], (crowd, state) =>
        forEachRun({ first, count, members }, (first, count) => {
          const run = { first, count, stride, values };
          if (field) crowd.set(field, run, this.#time);
          else state.setColumn(edits[at + 1] - FIELD_NAMES.length, run);
        }),
      );
      at = end;
    }
  }

  /** It takes memory, so `EngineContext.setColumns` has done it before the batch. */
  setColumns(_id: number, _columns: readonly Column[]): void {}

  playClip(id: number, order: PlayOrder): void {
    this.#edit(id, (crowd) =>
      forEachRun(order, (first, count) => crowd.play({ ...order, first, count }, this.#time)),
    );
  }

  glide(id: number, goals: Float32Array, order: GlideOrder): void {
    this.#edit(id, (crowd) =>
      forEachRun(order, (first, count, index) =>
        crowd.glide(goals.subarray(3 * index, 3 * (index + count)), { ...order, first, count }, this.#time),
      ),
    );
  }

  removeMember(id: number, member: number): void {
    const hidden = { first: member, count: 1, values: new Float32Array(1), stride: 0 };
    this.#edit(id, (crowd, { placement }) => {
      placement.setFlag(REMOVED, member, 1);
      crowd.set('visible', hidden, this.#time);
    });
  }

  removeCrowd(id: number): void {
    this.#scene.crowds.delete(id);
    this.#scene.crowdsChanged();
    this.#events.watch(id);
  }

  play(): void {
    this.#scene.clock.play();
  }

  pause(): void {
    this.#scene.clock.pause();
  }
}
