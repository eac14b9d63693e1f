import { MEMBER_BYTES } from '../scene/member-records.ts';
import type { Roster } from '../scene/roster.ts';
import type { Dispatch, Kernels } from './kernels.ts';
import { type Bindings, Resources } from './resources.ts';

/** `Seen` in shaders/webgpu/seen.wgsl. */
const SEEN_BYTES = 12;

/** The stage's members and motion on the GPU, with the passes that list the members in view, in order. */
export class GpuRoster {
  readonly roster: Roster;
  readonly members: GPUBuffer;
  /** To be cleared before `dispatches` run. */
  readonly seenCount: GPUBuffer;
  readonly dispatches: Dispatch[];
  /** With `seen` as `dispatches` leave it. */
  readonly bindings: Bindings;
  readonly #resources: Resources;

  constructor(device: GPUDevice, kernels: Kernels, frame: GPUBuffer, roster: Roster) {
    const { STORAGE, UNIFORM, COPY_SRC } = GPUBufferUsage;
    const { memberCount, troupes } = roster;
    const resources = new Resources(device, 'roster');
    this.roster = roster;
    this.#resources = resources;
    this.members = resources.buffer('members', STORAGE, memberCount * MEMBER_BYTES);
    this.seenCount = resources.buffer('seen count', STORAGE | COPY_SRC, 4);
    const models = resources.buffer('models', STORAGE, roster.motionRows * 16);
    for (const [model, start] of roster.modelStarts)
      device.queue.writeBuffer(models, start * 16, model.motion.rows);
    const table = troupes.flatMap(({ firstMember, count, modelStart }) => [firstMember + count, modelStart]);
    const crowds = resources.buffer('crowds', STORAGE, new Uint32Array(table));
    const shared = { frame, models, members: this.members, seenCount: this.seenCount };

    let seen = resources.buffer('seen', STORAGE, memberCount * SEEN_BYTES);
    let merged = resources.buffer('seen', STORAGE, memberCount * SEEN_BYTES);
    this.dispatches = [
      kernels.cull(memberCount, { ...shared, crowds, found: seen, foundCount: this.seenCount }),
    ];
    for (let sorted = 1; sorted < memberCount; sorted *= 2) {
      const width = resources.buffer('sorted width', UNIFORM, Uint32Array.of(sorted));
      this.dispatches.push(kernels.sort(memberCount, { ...shared, width, seen, merged }));
      [seen, merged] = [merged, seen];
    }
    this.bindings = { ...shared, seen };
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
