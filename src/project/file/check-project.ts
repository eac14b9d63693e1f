// What a project must satisfy for its file to open. The studio holds every edit to it.
import { ArrayChecker } from '../../rig/check-arrays.ts';
import { checkClip } from '../../rig/check-clip.ts';
import { checkRig } from '../../rig/check-rig.ts';
import type { Clip } from '../../rig/clip.ts';
import { memoize } from '../../rig/memoize.ts';
import { createJoint } from '../../rig/rig.ts';
import type { ChannelValue } from '../channels.ts';
import { compile } from '../compile.ts';
import { compileCurve } from '../compile-curve.ts';
import type { Curve } from '../curve.ts';
import type { Channel, Project, ProjectClip, ProjectPart } from '../project.ts';
import { curveBytes } from './bundles.ts';
import { checkProjectLimit } from './limits.ts';
import { parse } from './parse.ts';
import { DRAFT, ITEMS, SECTIONS } from './schema.ts';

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
const keysToCheck = (curve: Curve, isRotation = false) =>
  curve.slopes
    ? compileCurve(curve, isRotation)
    : ({ interpolation: 'linear', times: curve.times, values: curve.values } as const);

const clipToCheck = memoize(
  ({ name, duration, channels, gltf }: ProjectClip): Clip => ({
    name,
    duration,
    gltf,
    tracks: channels.map(({ curve, ...target }) => ({
      ...target,
      ...keysToCheck(curve, target.property === 'rotation'),
    })),
  }),
);

/** A camera's keys are checked as the weights of a joint that has eight. */
const CAMERA_JOINT = createJoint('', -1, { weights: new Array(8).fill(0) });

/** Remembers what has passed, so that an edit pays only for what it has changed. */
const passed = new ArrayChecker();

/** Checks the arrays, and all that must agree between joints, parts and clips. */
export function checkContent(project: Project): void {
  for (const [i, { camera }] of project.clips.entries()) {
    if (!camera) continue;
    const tracks = [{ joint: 0, property: 'weights', ...keysToCheck(camera) } as const];
    checkClip({ name: '', duration: 0, tracks }, `clips[${i}].camera`, [CAMERA_JOINT], passed);
  }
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
