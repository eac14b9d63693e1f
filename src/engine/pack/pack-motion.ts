import { quat } from 'wgpu-matrix';
import type { Bind } from '../../rig/binds.ts';
import type { Sphere } from '../../rig/bounds/bounding-sphere.ts';
import { centreOf, longestSide } from '../../rig/bounds/box.ts';
import { type Clip, type PropertyTrack, valueSize } from '../../rig/clip.ts';
import type { Bounds, Joint, Rig } from '../../rig/rig.ts';
import { TrackPacker } from './pack-track.ts';
import type { PackedMotion } from './packed-model.ts';
import type { Palette } from './palette.ts';
import { Rows } from './rows.ts';

const NONE = 0xffff;
const HEADER_ROWS = 3;
const COLUMNS = { translation: 0, rotation: 1, scale: 2, angle: 3 } as const;
const REST_CLIP: Clip = { name: '', duration: 0, tracks: [] };

/** Gives the number of forks: joints that the depth-first walk has to come back to. */
function packJoints(rows: Rows, { joints }: Rig, { order, places }: Palette): number {
  const forks = new Map<number, number>();
  for (const joint of order) {
    const { parent } = joints[joint];
    if (parent >= 0 && places[parent] + 1 !== places[joint] && !forks.has(parent))
      forks.set(parent, forks.size);
  }
  for (const joint of order) {
    const { parent, translation, rotation, scale } = joints[joint];
    const address = HEADER_ROWS + 3 * places[joint];
    rows.setFloats(address, [...translation, 0, ...quat.normalize([...rotation]), ...scale]);
    rows.setWords(address, [places[parent] ?? NONE], 3);
    rows.setWords(address + 2, [((forks.get(joint) ?? NONE) << 16) | (forks.get(parent) ?? NONE)], 3);
  }
  return forks.size;
}

/** Exporters key every property of every joint, though most never leave their rest value. */
function staysAtRest(track: PropertyTrack, joint: Joint): boolean {
  const rest = new Float32Array(joint[track.property] ?? []);
  return track.interpolation !== 'cubic' && track.values.every((value, i) => value === rest[i % rest.length]);
}

/** Gives the address of the clip's channels, as shaders/engine/sample_pose.wgsl reads them. */
function packClip(rows: Rows, tracks: TrackPacker, clip: Clip, { joints }: Rig, palette: Palette): number {
  const channels = rows.reserve(joints.length + palette.weightGroups);
  // Backwards, because each angle track is put at the head of its joint's list.
  for (const track of clip.tracks.toReversed()) {
    const channel = channels + palette.places[track.joint];
    if (track.property === 'angle') {
      const link = tracks.link(track, rows.words[4 * channel + COLUMNS.angle]);
      rows.setWords(channel, [link], COLUMNS.angle);
    } else if (staysAtRest(track, joints[track.joint])) {
      // The shader falls back on the rest value.
    } else if (track.property === 'weights') {
      const firstGroup = channels + joints.length + palette.firstGroups[track.joint];
      for (let i = 0; i < valueSize(track); i += 4)
        rows.setWords(firstGroup + i / 4, [tracks.pack(track, i)]);
    } else {
      rows.setWords(channel, [tracks.pack(track)], COLUMNS[track.property]);
    }
  }
  return channels;
}

function packBinds(rows: Rows, binds: readonly Bind[], { places }: Palette): number {
  const table = rows.reserve(1);
  rows.setWords(table, [binds.length]);
  for (const { joint, inverse } of binds) {
    const address = rows.reserve(4);
    rows.setWords(address, [places[joint]]);
    for (let row = 0; row < 3; row++) {
      rows.setFloats(address + 1 + row, [
        inverse[row],
        inverse[4 + row],
        inverse[8 + row],
        inverse[12 + row],
      ]);
    }
  }
  return table;
}

/**
 * Lays out a rig's hierarchy, binds and curves as shaders/engine/model.wgsl reads them. It can then pack edits of the rig
 * that keep its palette: the rest pose is written over, and only new clips and tracks are added.
 */
export class MotionPacker {
  readonly rows = new Rows();
  /** What `finish` gave. */
  motion: PackedMotion | undefined;
  readonly #palette: Palette;
  readonly #tracks = new TrackPacker(this.rows);
  readonly #restWeights: number;
  readonly #binds: Pick<PackedMotion, 'meshBinds' | 'jointBinds'>;
  #forks = 0;
  /** The address of each clip's channels, which hold for as long as the rest pose does. */
  #channels = new WeakMap<Clip, number>();
  #joints: readonly Joint[];

  constructor({ joints }: Rig, palette: Palette) {
    const { rows } = this;
    this.#palette = palette;
    this.#joints = joints;
    rows.reserve(HEADER_ROWS + 3 * joints.length);
    this.#restWeights = rows.reserve(palette.weightGroups);
    this.#binds = {
      meshBinds: packBinds(rows, palette.binds, palette),
      jointBinds: packBinds(rows, palette.jointBinds, palette),
    };
  }

  /** Gives the rows that it wrote over, and those that it added. */
  pack(rig: Rig, boundingSphere: Sphere, restBounds: Bounds): [first: number, end: number][] {
    const { rows } = this;
    const { joints } = rig;
    const palette = this.#palette;
    if (joints.some((joint, index) => joint !== this.#joints[index])) this.#channels = new WeakMap();
    this.#joints = joints;
    this.#forks = packJoints(rows, rig, palette);
    for (const [joint, { weights = [] }] of joints.entries()) {
      rows.setFloats(this.#restWeights + palette.firstGroups[joint], weights);
    }
    const clips = rows.reserve(1 + rig.clips.length);
    for (const [index, clip] of [REST_CLIP, ...rig.clips].entries()) {
      const channels = this.#channels.get(clip) ?? packClip(rows, this.#tracks, clip, rig, palette);
      this.#channels.set(clip, channels);
      rows.setFloats(clips + index, [clip.duration]);
      rows.setWords(clips + index, [channels], 1);
    }
    rows.setWords(0, [joints.length, palette.weightGroups, this.#restWeights, clips]);
    rows.setFloats(1, [...boundingSphere.centre, boundingSphere.radius]);
    rows.setFloats(2, [...centreOf(restBounds), longestSide(restBounds)]);
    return [
      [0, this.#binds.meshBinds],
      [clips, rows.count],
    ];
  }

  /** A copy of the rows, with `spare` empty ones after them. */
  finish(spare = 0): PackedMotion {
    const { firstBindEntry, binds, order } = this.#palette;
    const rows = new Uint32Array(4 * (this.rows.count + spare));
    rows.set(this.rows.words.subarray(0, 4 * this.rows.count));
    this.motion = {
      ...this.#binds,
      rows,
      jointOrder: order,
      firstBindEntry,
      // WebGPU keeps forks after the binds. WebGL2 keeps each joint's local transform in a twin of the palette.
      stride: Math.max(firstBindEntry + binds.length + this.#forks, order.length),
      jointStride: firstBindEntry + order.length + this.#forks,
    };
    return this.motion;
  }
}
