import { mat4, vec3 } from 'wgpu-matrix';
import { longestSide } from '../bounds/box.ts';
import type { Clip } from '../clip.ts';
import { parentsFirst } from '../hierarchy.ts';
import type { Bounds, Rig } from '../rig.ts';
import { applyClip, composeWorld, type JointPose, samplePose, worldMatrices } from '../sample/sample-pose.ts';

/** As a share of the figure's height: a joint that rests no further above the lowest may be a foot. */
const ANKLE = 0.05;

/** For each step and the end: where a point is in the model's space, and the degrees that it has turned about Y. */
export type Trace = Record<'x' | 'y' | 'z' | 'yaw', number[]>;

/** On the level, between two steps of a trace. */
export const distanceOf = ({ x, z }: Trace, from: number, to: number): number =>
  Math.hypot(x[to] - x[from], z[to] - z[from]);

/** Follows the joints that tell how a figure travels. Each list has parents first, and all that its joints hang from. */
export class Tracer {
  readonly size: number;
  /** Those that carry a third of the skeleton, as a ball that rolls away does not. */
  readonly trunk: readonly number[];
  readonly legs: readonly number[];
  /** For each joint that ends a leg: the point of the ground beneath it at rest, in its own space. */
  readonly soles: Float32Array[] = [];
  readonly #rig: Rig;
  readonly #rest: readonly JointPose[];
  readonly #pose: readonly JointPose[];
  readonly #worlds: readonly Float32Array[];

  /** `bounds` are those of the rest pose. */
  constructor(rig: Rig, bounds: Bounds) {
    const order = parentsFirst(rig.joints);
    [this.#rig, this.#rest, this.#pose] = [rig, samplePose(rig), samplePose(rig)];
    const worlds = worldMatrices(rig, this.#rest);
    const carried = order.map(() => 1);
    for (const joint of order.toReversed())
      if (rig.joints[joint].parent >= 0) carried[rig.joints[joint].parent] += carried[joint];
    this.#worlds = worlds;
    this.size = longestSide(bounds);
    this.trunk = order.filter((joint) => 3 * carried[joint] >= order.length);
    // A root, or the node of a skinned mesh, may lie on the ground and be no foot.
    const footless = new Set([...this.trunk, ...rig.parts.map(({ joint, skin }) => skin && joint)]);
    const lowest = Math.min(...order.map((joint) => (footless.has(joint) ? Infinity : worlds[joint][13])));
    const ground = bounds.min[1];
    const isLeg: boolean[] = [];
    for (const joint of order.toReversed()) {
      const world = worlds[joint];
      if (!isLeg[joint] && world[13] <= Math.max(lowest, ground) + ANKLE * (bounds.max[1] - ground))
        this.soles[joint] = vec3.transformMat4([world[12], ground, world[14]], mat4.inverse(world));
      if (isLeg[joint] || this.soles[joint]) isLeg[joint] = isLeg[rig.joints[joint].parent] = true;
    }
    this.legs = order.filter((joint) => isLeg[joint]);
  }

  /** Goes through a clip in even steps, and gives a trace for each of `joints`: of its origin, or of its one of `points`. */
  trace(clip: Clip, joints: readonly number[], steps: number, points: readonly Float32Array[] = []): Trace[] {
    const [pose, worlds] = [this.#pose, this.#worlds];
    const traces = joints.map((): Trace => ({ x: [], y: [], z: [], yaw: [] }));
    const firsts: Float32Array[] = [];
    const traced = new Set(joints);
    const tracks = clip.tracks.filter(({ joint }) => traced.has(joint));
    const [origin, point] = [vec3.create(), vec3.create()];
    for (let step = 0; step <= steps; step++) {
      for (const joint of joints)
        for (const property of ['translation', 'rotation', 'scale'] as const)
          pose[joint][property].set(this.#rest[joint][property]);
      applyClip(pose, { tracks }, (clip.duration * step) / steps);
      joints.forEach((joint, index) => {
        const world = composeWorld(pose[joint], worlds[this.#rig.joints[joint].parent], worlds[joint]);
        firsts[index] ??= world.slice();
        const first = firsts[index];
        const { x, y, z, yaw } = traces[index];
        // The turn about Y that best takes the joint's first axes to its present ones.
        let sine = 0;
        let cosine = 0;
        for (let at = 0; at < 12; at += 4) {
          sine += world[at] * first[at + 2] - world[at + 2] * first[at];
          cosine += world[at] * first[at] + world[at + 2] * first[at + 2];
        }
        const degrees = (Math.atan2(sine, cosine) * 180) / Math.PI;
        vec3.transformMat4(points[joint] ?? origin, world, point);
        x.push(point[0]);
        y.push(point[1]);
        z.push(point[2]);
        yaw.push(degrees - 360 * Math.round((degrees - (yaw.at(-1) ?? 0)) / 360));
      });
    }
    return traces;
  }
}
