// What the page changes without waiting. A task's changes arrive together, so no frame shows only some of them.

import type { PlayOrder } from '../engine/members/crowd-clips.ts';
import type { CrowdEvents } from '../engine/members/crowd-events.ts';
import type { CrowdState, GlideOrder } from '../engine/members/crowd-state.ts';
import type { Scene } from '../engine/scene/scene.ts';
import { EDIT_HEADER, FIELD_NAMES, MEMBER_FIELDS } from '../rig/member-fields.ts';
import type { Camera } from '../view/camera.ts';
import type { CameraController, Turn } from '../view/camera-controller.ts';
import type { Rgba } from '../view/color.ts';
import type { Lighting } from '../view/lighting.ts';
import type { Gesture } from '../view/orbit.ts';
import type { Scenery } from '../view/scenery.ts';

/** A method of `Changes`, and its arguments. */
export type Change = { [Name in keyof Changes]: [Name, ...Parameters<Changes[Name]>] }[keyof Changes];

export class Changes {
  readonly #scene: Scene;
  readonly #events: CrowdEvents;
  readonly #time: number;
  readonly #edits: Float32Array;

  /** `edits` are laid out as src/rig/member-fields.ts says. */
  constructor(scene: Scene, events: CrowdEvents, edits: Float32Array) {
    this.#scene = scene;
    this.#events = events;
    this.#time = scene.clock.read();
    this.#edits = edits;
  }

  /** A crowd that could not be added has been reported already. */
  #edit(id: number, edit: (crowd: CrowdState) => void): void {
    const crowd = this.#scene.crowds.get(id);
    if (crowd) edit(crowd);
    this.#scene.edited();
    this.#events.watch(id);
  }

  get #viewpoint(): CameraController {
    this.#scene.fit();
    return this.#scene.viewpoint;
  }

  /** Applies the edits from one place in their array to before another. */
  editMembers(from: number, to: number): void {
    const edits = this.#edits;
    for (let at = from; at < to; ) {
      const field = FIELD_NAMES[edits[at + 1]];
      const [first, count, stride] = [edits[at + 2] | 0, edits[at + 3] | 0, edits[at + 4] | 0];
      const end = at + EDIT_HEADER + (stride ? count * stride : MEMBER_FIELDS[field]);
      const run = { first, count, stride, values: edits.subarray(at + EDIT_HEADER, end) };
      this.#edit(edits[at], (crowd) => crowd.set(field, run, this.#time));
      at = end;
    }
  }

  playClip(id: number, order: PlayOrder): void {
    this.#edit(id, (crowd) => crowd.play(order, this.#time));
  }

  glide(id: number, goals: Float32Array, order: GlideOrder): void {
    this.#edit(id, (crowd) => crowd.glide(goals, order, this.#time));
  }

  removeCrowd(id: number): void {
    this.#scene.crowds.delete(id);
    this.#scene.crowdsChanged();
    this.#events.watch(id);
  }

  setCamera(changes: Partial<Camera>): void {
    this.#viewpoint.set(changes);
  }

  frame(): void {
    for (const crowd of this.#scene.crowds.values()) crowd.measure();
    this.#scene.edited();
    this.#viewpoint.reframe(true);
  }

  applyGesture(gesture: Gesture): void {
    this.#viewpoint.applyGesture(gesture);
  }

  holdKeys(turn: Turn, heldFor: number): void {
    this.#viewpoint.holdKeys(turn, heldFor);
  }

  resize(size: Scene['size']): void {
    this.#scene.resize(size);
  }

  setLights(lighting: Lighting): void {
    this.#scene.lighting = lighting;
    this.#scene.edited();
  }

  setScenery(background: Rgba, scenery: Omit<Scenery, 'shadows'>): void {
    this.#scene.background = background;
    this.#scene.scenery = { ...scenery, shadows: this.#scene.scenery.shadows };
    this.#scene.edited();
  }

  setShadows(shadows: boolean): void {
    this.#scene.scenery = { ...this.#scene.scenery, shadows };
    this.#scene.edited();
  }

  play(): void {
    this.#scene.clock.play();
  }

  pause(): void {
    this.#scene.clock.pause();
  }
}
