// What a project must satisfy for its file to open. The studio holds every edit to it.
import { ArrayChecker } from '../../rig/check-arrays.ts';
import { checkRig } from '../../rig/check-rig.ts';
import type { Clip, Track } from '../../rig/clip.ts';
import { RigstageError } from '../../rig/error.ts';
import { memoize } from '../../rig/memoize.ts';
import type { ChannelValue } from '../channels.ts';
import { compile } from '../compile.ts';
import { compileCurve } from '../compile-curve.ts';
import type { Curve } from '../curve.ts';
import type { Channel, Project, ProjectClip, ProjectPart } from '../project.ts';
import { curveBytes } from './bundles.ts';
import { checkProjectLimit } from './limits.ts';
import { parse } from './parse.ts';
import { DRAFT, ITEMS, LARGEST, LATEST, SECTIONS } from './schema.ts';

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

/** Takes time only by the number of parts and channels, so it can come before anything is compiled. */
export function checkSize({ parts, clips }: Project): void {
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

/** Checks the arrays, and all that must agree between joints, parts and clips. */
export function checkContent(project: Project): void {
  for (const [i, { camera }] of project.clips.entries())
    if (camera) passed.once('camera', camera, () => checkCamera(camera, `clips[${i}].camera`));
  checkRig({ ...compile({ ...project, clips: [] }), clips: project.clips.map(clipToCheck) }, passed);
}

/** Throws, with the place and the cause, unless the project would open again once it is saved. */
export function checkProject(project: Project): void {
  for (const [field, schema] of Object.entries(SECTIONS)) {
    const section = project[field as keyof typeof SECTIONS];
    if (section instanceof Object) passed.once(field, section, () => parse(schema, section, field));
  }
  for (const [field, schema] of Object.entries(ITEMS)) {
    const items = project[field as keyof typeof ITEMS];
    passed.once(field, items, () => {
      for (const [i, item] of items.entries())
        passed.once(field, item, () => parse(schema, item, `${field}[${i}]`));
    });
  }
  checkSize(project);
  checkContent(project);
}

/** The same for values that are posed but not keyed. */
export function checkDraft(draft: readonly ChannelValue[]): void {
  parse(DRAFT, draft, 'pose');
}
