// Version 2 adds fields to version 1, and bounds its numbers.
import { RigstageError } from '../../rig/error.ts';
import type { Vec3 } from '../../rig/rig.ts';
import type { Curve } from '../curves/curve.ts';
import type { Project } from '../project.ts';
import { toVec3 } from '../rigging/rest-pose.ts';
import { checkContent } from './check-project.ts';
import { LARGEST, LATEST } from './schema.ts';

type Clamp = (value: number) => number;

/**
 * A number that version 1's studio could make is brought within a bound. It took typed numbers up to 1e9, which
 * sizes and scales multiply, and times as a model had them. A larger one is damage, and is left to be refused.
 */
const clampTo =
  (most: number, mostMade = 1e27): Clamp =>
  (value) =>
    Math.abs(value) > most && Math.abs(value) <= mostMade ? Math.sign(value) * most : value;
const clampSize = clampTo(LARGEST);
const clampTime = clampTo(LATEST, 1e13);

/** A `*` stands for each item of an array. */
const CLAMPED = {
  'joints.*.translation.*': clampSize,
  'joints.*.scale.*': clampSize,
  'parts.*.offset.*': clampSize,
  'parts.*.stretch.*': clampSize,
  'lighting.lights.*.position.*': clampSize,
  'clips.*.duration': clampTime,
  'clips.*.loop.*': clampTime,
  'tempo.firstBeat': clampTime,
};

/** Returns whether it has changed any number. */
function clampAt(owner: unknown, [step, ...rest]: string[], clamp: Clamp): boolean {
  if (!(owner instanceof Object)) return false;
  const fields = owner as Record<string, unknown>;
  const changed = (step === '*' ? Object.keys(fields) : [step]).filter((key) => {
    const value = fields[key];
    if (rest.length > 0) return clampAt(value, rest, clamp);
    if (typeof value === 'number') fields[key] = clamp(value);
    return fields[key] !== value;
  });
  return changed.length > 0;
}

/**
 * Makes the parsed JSON of version 1, which has not been checked yet, that of version 2. Returns whether it was
 * clamped.
 */
export function migrateDocument(document: object): boolean {
  Object.assign(document, { jointMaps: [], gltf: [] });
  return Object.entries(CLAMPED)
    .map(([path, clamp]) => clampAt(document, path.split('.'), clamp))
    .includes(true);
}

function clampProject(project: Project, mostScale: number): Project {
  const [scale, length] = [clampTo(mostScale), clampTo(Math.max(mostScale, 1e6))];
  const vector = (numbers: Vec3, clamp: Clamp): Vec3 => toVec3(numbers.map(clamp));
  const floats = (numbers: Float32Array, clamp: Clamp): Float32Array =>
    numbers.some((value) => clamp(value) !== value) ? numbers.map(clamp) : numbers;
  const keys = (curve: Curve, clamp: Clamp): Curve => ({
    ...curve,
    times: floats(curve.times, clampTime),
    values: floats(curve.values, clamp),
    ...(curve.slopes && { slopes: floats(curve.slopes, clamp) }),
  });
  return {
    ...project,
    joints: project.joints.map((joint) => ({
      ...joint,
      translation: vector(joint.translation, length),
      scale: vector(joint.scale, scale),
    })),
    parts: project.parts.map((part) => ({
      ...part,
      offset: vector(part.offset, length),
      stretch: vector(part.stretch, length),
    })),
    clips: project.clips.map((clip) => ({
      ...clip,
      channels: clip.channels.map((channel) => ({
        ...channel,
        curve: keys(channel.curve, channel.property === 'scale' ? scale : length),
      })),
      ...(clip.camera && { camera: keys(clip.camera, length) }),
    })),
  };
}

function isWithinBounds(project: Project): boolean {
  try {
    checkContent(project);
    return true;
  } catch (error) {
    if (error instanceof RigstageError && error.code === 'too-large') return false;
    throw error;
  }
}

/**
 * Scales multiply down the hierarchy, so a figure can pass the bounds although none of its numbers does. This lowers
 * the largest ones until it fits. It returns the same project if that fits already, or never would.
 */
export function migrateProject(project: Project): Project {
  if (isWithinBounds(project)) return project;
  for (const mostScale of [1e14, 1e12, 1e9, 1e6, 1e3, 10, 1]) {
    const clamped = clampProject(project, mostScale);
    if (isWithinBounds(clamped)) return clamped;
  }
  return project;
}
