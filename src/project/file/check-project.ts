// What a project must satisfy for its file to open. The studio holds every edit to it.
import { ArrayChecker } from '../../rig/check/check-arrays.ts';
import { checkClip } from '../../rig/check/check-clip.ts';
import { checkExtent, type Peaks } from '../../rig/check/check-extent.ts';
import { checkMesh } from '../../rig/check/check-mesh.ts';
import { checkLimit, checkRig } from '../../rig/check/check-rig.ts';
import { parse, type Schema } from '../../rig/check/schema.ts';
import type { Clip, Track } from '../../rig/clip.ts';
import { RigstageError } from '../../rig/error.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Mesh } from '../../rig/rig.ts';
import { compile } from '../compile.ts';
import { compileCurve } from '../curves/compile-curve.ts';
import type { Curve } from '../curves/curve.ts';
import type { ChannelValue } from '../keys/channels.ts';
import type { Channel, Project, ProjectClip, ProjectPart, Target } from '../project.ts';
import { curveBytes } from './bundles.ts';
import { checkProjectLimit } from './limits.ts';
import { CLIP, DRAFT, LARGEST, LATEST, MATERIAL, PART, SECTIONS } from './schema.ts';

const sum = <Item>(items: readonly Item[], sizeOf: (item: Item) => number): number =>
  items.reduce((total, item) => total + sizeOf(item), 0);

/** Of every array within the value. */
const bytesIn: (value: unknown) => number = (value) => {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  return value instanceof Object ? bytesInObject(value) : 0;
};
const bytesInObject = memoize((value: object): number => sum(Object.values(value), bytesIn));

function bytesToPlace({ mesh, skin, offset, stretch }: ProjectPart): number {
  if (skin) return 0;
  if (stretch.some((factor) => factor !== 1)) return bytesIn({ ...mesh, gltf: undefined });
  return offset.some((distance) => distance !== 0) ? mesh.positions.byteLength : 0;
}

const partBytes = memoize((parts: readonly ProjectPart[]) => sum(parts, bytesToPlace));
const keyBytes = memoize((channels: readonly Channel[]) => sum(channels, ({ curve }) => curveBytes(curve)));

const mostWeights = memoize((joints: Project['joints']) =>
  joints.reduce((most, { weights }) => Math.max(most, weights?.length ?? 0), 0),
);

export const mostOnOneJoint = memoize((targets: readonly Target[]) => {
  const counts: number[] = [];
  let most = 0;
  for (const { joint } of targets) {
    counts[joint] = (counts[joint] ?? 0) + 1;
    most = Math.max(most, counts[joint]);
  }
  return most;
});

const longest = (names: readonly (string | undefined)[]): number =>
  names.reduce((most, name) => Math.max(most, name?.length ?? 0), 0);
const longestNameIn = memoize((items: readonly { readonly name?: string }[]) =>
  longest(items.map(({ name }) => name)),
);

/** The studio shows the names of a part's picture and morph targets. */
const longestPartName = memoize((parts: readonly ProjectPart[]) =>
  parts.reduce(
    (most, { mesh, material }) =>
      Math.max(
        most,
        material.texture?.picture.name.length ?? 0,
        mesh.targets ? longestNameIn(mesh.targets) : 0,
      ),
    0,
  ),
);

/** Takes time only by the number of parts and channels, so it can come before anything is compiled. */
export function checkSize({
  name,
  joints,
  parts,
  clips,
  columnMaps,
  sources = [],
  music,
  rendering,
  backdrop,
}: Project): void {
  checkProjectLimit(
    'characters in one name',
    Math.max(
      longest([name, music?.file.name, rendering.environment?.name, backdrop.picture?.name]),
      longestPartName(parts),
      ...[joints, clips, columnMaps, sources].map(longestNameIn),
    ),
  );
  checkProjectLimit('morph weights on one joint', mostWeights(joints));
  for (const { channels } of clips)
    checkProjectLimit('channels on one joint in one clip', mostOnOneJoint(channels));
  const bytes =
    partBytes(parts) +
    sum(clips, ({ channels, camera }) => keyBytes(channels) + (camera ? curveBytes(camera) : 0));
  checkProjectLimit('bytes of keys and of moved or resized parts', bytes);
}

/** Without slopes of its own, a curve stays between its keys, so they can be checked without compiling it. */
const trackToCheck = memoize(
  ({ curve, ...target }: Channel): Track => ({
    ...target,
    ...(curve.slopes
      ? compileCurve(curve, target.property === 'rotation')
      : { interpolation: 'linear', times: curve.times, values: curve.values }),
  }),
);

const clipToCheck = memoize(
  ({ name, duration, channels }: ProjectClip): Clip => ({
    name,
    duration,
    tracks: channels.map(trackToCheck),
  }),
);

/** Remembers what has passed, so that an edit pays only for what it has changed. */
const passed = new ArrayChecker();

/** Scans a mesh now, so that the first edit that checks the whole project need not. */
export function checkMeshAhead(mesh: Mesh): void {
  checkMesh(mesh, 'mesh', passed);
}

function checkCamera({ times, values, slopes }: Curve, place: string): void {
  for (const [name, numbers] of Object.entries({ times, values, ...(slopes && { slopes }) })) {
    passed.floats(numbers, `${place}.${name}`);
    const most = name === 'times' ? LATEST : LARGEST;
    const wild = numbers.find((number) => Math.abs(number) > most);
    if (wild === undefined) continue;
    const [found, limit] = [wild, most].map((number) => number.toExponential(0));
    throw new RigstageError('too-large', `${place}.${name} holds ${found}, and the limit is ${limit}.`);
  }
}

function checkCameras({ clips }: Project): void {
  for (const [i, { camera }] of clips.entries())
    if (camera) passed.once('camera', camera, () => checkCamera(camera, `clips[${i}].camera`));
}

/**
 * The peaks of the project that the next edit starts from. They may be too large, since they still count deleted keys.
 */
const knownPeaks = new WeakMap<Project, Peaks>();

function checkWithClips(project: Project, clips: readonly ProjectClip[], least?: Peaks): void {
  const rig = { ...compile({ ...project, clips: [] }), clips: clips.map(clipToCheck) };
  knownPeaks.set(project, checkRig(rig, passed, least));
}

/** Checks the arrays, and all that must agree between joints, parts and clips. */
export function checkContent(project: Project): void {
  checkCameras(project);
  checkWithClips(project, project.clips);
}

/** Checks what a valid rig can still get wrong as a project. */
export function checkFields(project: Project): void {
  const once = (schema: Schema<unknown>, kind: string, value: object | undefined, place: string): void =>
    value && passed.once(kind, value, () => parse(schema, value, place, project));
  for (const [field, schema] of Object.entries(SECTIONS))
    once(schema, field, project[field as keyof typeof SECTIONS], field);
  passed.once('parts', project.parts, () => {
    for (const [i, part] of project.parts.entries()) {
      once(PART, 'stored part', part, `parts[${i}]`);
      once(MATERIAL, 'stored material', part.material, `parts[${i}].material`);
    }
  });
  for (const [i, clip] of project.clips.entries()) once(CLIP, 'stored clip', clip, `clips[${i}]`);
  checkSize(project);
}

const isRotation = ({ property }: Channel): boolean => property === 'angle' || property === 'rotation';

/** Whether the channels that an edit left alone still fit its joints. */
const sameWeights = (a: Project['joints'], b: Project['joints']): boolean =>
  a.length === b.length && a.every(({ weights }, i) => weights?.length === b[i].weights?.length);

/** Throws, with the place and the cause, if an edit would keep a project from opening again once it is saved. */
export function checkEdit(before: Project, after: Project): void {
  checkFields(after);
  checkCameras(after);
  const { name, joints, parts } = after;
  const changes = after.clips.map((clip, i) => {
    const old = before.clips[i]?.channels ?? [];
    return {
      ...clip,
      channels: old === clip.channels ? [] : clip.channels.filter((channel, n) => channel !== old[n]),
    };
  });
  const peaks = knownPeaks.get(before);
  knownPeaks.delete(before);
  // A rotation can be checked by itself. A translation or a scale bears on the extent of everything below it.
  if (
    joints === before.joints &&
    parts === before.parts &&
    changes.every(({ channels }) => channels.every(isRotation))
  ) {
    checkLimit('clips', changes.length);
    const clips = changes.map(clipToCheck);
    for (const [i, clip] of clips.entries()) checkClip(clip, `clips[${i}]`, joints, passed);
    checkExtent({ name, joints, parts: [], clips }, [], passed);
    if (peaks) knownPeaks.set(after, peaks);
    return;
  }
  try {
    if (peaks && sameWeights(before.joints, joints)) checkWithClips(after, changes, peaks);
  } catch {
    // The peaks may only be out of date. The full check decides, and names the place.
  }
  if (!knownPeaks.has(after)) checkContent(after);
}

/** The same for values that are posed but not keyed. */
export function checkDraft(draft: readonly ChannelValue[]): void {
  parse(DRAFT, draft, 'pose');
}
