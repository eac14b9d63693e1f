import { Polygon } from '../polygon.ts';
import { ABSENT, type ObjData, type Run, type Surface } from './obj-data.ts';

/** Takes normals of length 0 from a run's corners, and returns how many of them then have none. */
function countMissing({ corners, faces, normals }: ObjData, { first, end }: Run): number {
  const { values } = normals;
  let missing = 0;
  for (let at = faces.values[first] + 2; at < faces.values[end]; at += 3) {
    const normal = 3 * corners.values[at];
    if (normal >= 0 && (values[normal] !== 0 || values[normal + 1] !== 0 || values[normal + 2] !== 0))
      continue;
    corners.values[at] = ABSENT;
    missing++;
  }
  return missing;
}

/** The runs that need normals, by smoothing group. A surface that is flat all over is left with none. */
function findLacking(data: ObjData, surfaces: readonly Surface[]): Map<string, Run[]> {
  const lacking = new Map<string, Run[]>();
  for (const { runs } of surfaces) {
    const missing = runs.map((run) => countMissing(data, run));
    const isFlat = ({ first, end, smoothing }: Run, i: number): boolean =>
      smoothing === '' && 3 * missing[i] === data.faces.values[end] - data.faces.values[first];
    if (runs.every(isFlat)) continue;
    for (const run of runs.filter((_, i) => missing[i] > 0)) {
      if (!lacking.get(run.smoothing)?.push(run)) lacking.set(run.smoothing, [run]);
    }
  }
  return lacking;
}

function normalize(values: Float32Array, start: number, end: number): void {
  for (let at = start; at < end; at += 3) {
    const length = Math.sqrt(values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2);
    if (length === 0) values[at + 1] = 1;
    else for (let axis = 0; axis < 3; axis++) values[at + axis] /= length;
  }
}

/** `latest` has, for each position, where its latest normal starts. One before `groupStart` is another group's. */
function fillRun(
  data: ObjData,
  { first, end, smoothing }: Run,
  polygon: Polygon,
  latest: Int32Array,
  groupStart: number,
): void {
  const { normals } = data;
  const corners = data.corners.values;
  const faces = data.faces.values;
  const isSmooth = smoothing !== '';
  for (let face = first; face < end; face++) {
    polygon.load(faces[face], faces[face + 1]);
    let normal = ABSENT;
    for (let at = faces[face], corner = 0; at < faces[face + 1]; at += 3, corner++) {
      if (corners[at + 2] !== ABSENT) continue;
      if (isSmooth) normal = latest[corners[at]];
      if (normal < groupStart) normal = normals.extend(3);
      if (isSmooth) latest[corners[at]] = normal;
      const weight = isSmooth ? polygon.angle(corner) : 1;
      const { values } = normals;
      values[normal] += weight * polygon.normal[0];
      values[normal + 1] += weight * polygon.normal[1];
      values[normal + 2] += weight * polygon.normal[2];
      corners[at + 2] = normal / 3;
    }
  }
}

/**
 * Returns a normal to each corner that needs one: its face's, or in a smoothing group the mean of the group's faces at
 * that position, weighted by their angles there. Groups extend across materials, so no seam shows.
 */
export function fillNormals(data: ObjData, surfaces: readonly Surface[]): void {
  const lacking = findLacking(data, surfaces);
  if (lacking.size === 0) return;
  const { normals } = data;
  const polygon = new Polygon(data.positions.values, data.corners.values, 3);
  const latest = new Int32Array(data.positions.length / 3).fill(ABSENT);
  for (const runs of lacking.values()) {
    const groupStart = normals.length;
    for (const run of runs) fillRun(data, run, polygon, latest, groupStart);
    normalize(normals.values, groupStart, normals.length);
  }
}
