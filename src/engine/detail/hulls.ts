import type { Clip } from '../../rig/clip.ts';
import type { Rig } from '../../rig/rig.ts';
import { samplePose, worldMatrices } from '../../rig/sample/sample-pose.ts';
import { skinVector } from '../../rig/sample/skin.ts';
import type { LodSource } from '../models/lod-jobs.ts';
import { VERTEX, VERTEX_WORDS } from '../pack/mesh/vertex-layout.ts';
import type { Hull } from '../pack/packed-model.ts';
import { bindTransforms, unpackInfluences } from './packed-skin.ts';

const POSES_A_SECOND = 20;
/** Vertices that are posed in all. A rig with very many clips or joints gets fewer poses of each. */
const MOST_POSED = 4e6;
const FEWEST_POSES = 8;
const MOST_MORPHED = 2000;

/** From the centre of a cube to a grid of points on its faces, with `steps` from the middle of a face to its edge. */
function cubeDirections(steps: number): Float64Array {
  const range = Array.from({ length: 2 * steps + 1 }, (_, index) => index - steps);
  const points = range.flatMap((x) => range.flatMap((y) => range.map((z) => [x, y, z])));
  return Float64Array.from(points.filter((point) => point.some((value) => Math.abs(value) === steps)).flat());
}

const [COARSE, FINE] = [cubeDirections(1), cubeDirections(2)];

/** Of the points that it is given, the farthest in each direction. */
class Extremes {
  /** xyz each, and what each was given with. */
  readonly points: Float32Array;
  readonly ids: Int32Array;
  readonly #directions: Float64Array;
  readonly #reaches: Float64Array;

  constructor(directions: Float64Array) {
    this.#directions = directions;
    this.points = new Float32Array(directions.length);
    this.ids = new Int32Array(directions.length / 3);
    this.#reaches = new Float64Array(this.ids.length).fill(-Infinity);
  }

  add(x: number, y: number, z: number, id = 0): void {
    const directions = this.#directions;
    const reaches = this.#reaches;
    for (let index = 0, at = 0; index < reaches.length; index++, at += 3) {
      const reach = directions[at] * x + directions[at + 1] * y + directions[at + 2] * z;
      if (!(reach > reaches[index])) continue;
      reaches[index] = reach;
      this.ids[index] = id;
      this.points[at] = x;
      this.points[at + 1] = y;
      this.points[at + 2] = z;
    }
  }
}

/** The vertices that can be outermost in some pose: the extremes of those that each bind moves most, and morphed ones. */
function outerVertices(vertices: Uint32Array, binds: Uint16Array): number[] {
  const floats = new Float32Array(vertices.buffer);
  const byBind: Extremes[] = [];
  const morphed: number[] = [];
  for (let vertex = 0, at = 0; at < vertices.length; vertex++, at += VERTEX_WORDS) {
    byBind[binds[4 * vertex]] ??= new Extremes(COARSE);
    byBind[binds[4 * vertex]].add(floats[at], floats[at + 1], floats[at + 2], vertex);
    if (vertices[at + VERTEX.morphList.offset / 4] !== 0) morphed.push(vertex);
  }
  const every = Math.ceil(morphed.length / MOST_MORPHED);
  return [
    ...new Set([
      ...byBind.flatMap(({ ids }) => [...ids]),
      ...morphed.filter((_, index) => index % every === 0),
    ]),
  ];
}

/** For the rest pose, and then for each clip. */
export function measureHulls(rig: Rig, { detail, morphs, binds, motion }: LodSource): Hull[] {
  const { vertices } = detail;
  const [floats, offsets] = [vertices, morphs].map(({ buffer }) => new Float32Array(buffer));
  const influences = unpackInfluences(vertices, motion.firstBindEntry);
  const outer = outerVertices(vertices, influences.joints as Uint16Array);
  const mostPoses = Math.max(
    FEWEST_POSES,
    Math.floor(MOST_POSED / (outer.length + 10 * rig.joints.length) / (1 + rig.clips.length)),
  );
  const point = new Float64Array(4);
  const last = new Float64Array(3 * outer.length);
  return [undefined, ...rig.clips].map((clip: Clip | undefined) => {
    const hull = new Extremes(FINE);
    const spans = clip ? Math.min(Math.ceil(clip.duration * POSES_A_SECOND), mostPoses) : 0;
    let travel = 0;
    for (let index = 0; index <= spans; index++) {
      const pose = samplePose(
        rig,
        clip ? [{ clip, time: (clip.duration * index) / (spans || 1), weight: 1 }] : [],
      );
      const transforms = bindTransforms(binds, worldMatrices(rig, pose));
      // The palette has each joint's weights in whole groups of four.
      const weights = pose.flatMap(({ weights }) => [...weights, ...Array(-weights.length & 3).fill(0)]);
      for (let place = 0; place < outer.length; place++) {
        const vertex = outer[place];
        const at = vertex * VERTEX_WORDS;
        for (let axis = 0; axis < 3; axis++) point[axis] = floats[at + axis];
        point[3] = 1;
        for (
          let row = vertices[at + VERTEX.morphList.offset / 4];
          row !== 0;
          row = morphs[4 * row + 7] * (row + 2)
        )
          for (let axis = 0; axis < 3; axis++)
            point[axis] += weights[morphs[4 * row + 3]] * offsets[4 * row + axis];
        skinVector(point, influences, vertex, transforms);
        hull.add(point[0], point[1], point[2]);
        let square = 0;
        for (let axis = 0; axis < 3; axis++) {
          square += (point[axis] - last[3 * place + axis]) ** 2;
          last[3 * place + axis] = point[axis];
        }
        if (index > 0) travel += Math.sqrt(square);
      }
    }
    // Too few poses would miss quick motion.
    const seconds = Math.min(clip?.duration ?? 0, spans / POSES_A_SECOND);
    return { points: hull.points, speed: travel / outer.length / seconds || 0 };
  });
}
