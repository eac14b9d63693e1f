import { mat4, vec3 } from 'wgpu-matrix';
import { bindsOf } from '../../../src/rig/binds.ts';
import { samplePose, worldMatrices } from '../../../src/rig/sample/sample-pose.ts';

const poseOf = (rig, clip, time) => samplePose(rig, clip ? [{ clip, time, weight: 1 }] : []);

/** Every vertex of the rig in the model's space, with morphs and skins applied. With no clip, at rest. */
export function posedPoints(rig, clip, time = 0) {
  const pose = poseOf(rig, clip, time);
  const worlds = worldMatrices(rig, pose);
  return rig.parts.flatMap((part) => {
    const { positions, targets = [], influences } = part.mesh;
    const palette = bindsOf(part).map(({ joint, inverse }) => mat4.multiply(worlds[joint], inverse));
    return Array.from({ length: positions.length / 3 }, (_, vertex) => {
      const point = positions.slice(3 * vertex, 3 * vertex + 3);
      for (const [i, target] of targets.entries()) {
        if (target.positions)
          vec3.addScaled(point, target.positions.subarray(3 * vertex), pose[part.joint].weights[i], point);
      }
      if (!part.skin) return [...vec3.transformMat4(point, palette[0])];
      const sum = vec3.create();
      for (let slot = 4 * vertex; slot < 4 * vertex + 4; slot++) {
        vec3.addScaled(
          sum,
          vec3.transformMat4(point, palette[influences.joints[slot]]),
          influences.weights[slot],
          sum,
        );
      }
      return [...sum];
    });
  });
}

/** Where the joint of that name is, in the model's space. */
export function placeOf(rig, name, clip, time = 0) {
  const joint = rig.joints.findIndex((joint) => joint.name === name);
  return [...worldMatrices(rig, poseOf(rig, clip, time))[joint].subarray(12, 15)];
}

/** The furthest that a point of either set is from the other set. */
export function distanceBetween(a, b) {
  const furthest = (from, to) => {
    let most = 0;
    for (const [x, y, z] of from) {
      let least = Number.POSITIVE_INFINITY;
      for (const point of to)
        least = Math.min(least, (point[0] - x) ** 2 + (point[1] - y) ** 2 + (point[2] - z) ** 2);
      most = Math.max(most, least);
    }
    return Math.sqrt(most);
  };
  return Math.max(furthest(a, b), furthest(b, a));
}

export const sizeOf = (points) =>
  [0, 1, 2].map((axis) => {
    const values = points.map((point) => point[axis]);
    return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
  });
