import type { GltfData } from '../rig/gltf-data.ts';
import type { Picture } from '../rig/material.ts';
import type { Joint, Part, Vec3 } from '../rig/rig.ts';
import type { SourceFile } from '../rig/sources.ts';
import type { Rgb } from '../view/color.ts';
import { DEFAULT_LIGHTING, type Lighting } from '../view/lighting.ts';
import type { Shading } from '../view/scenery.ts';
import type { Curve, Ease } from './curves/curve.ts';

/**
 * The studio's document: plain data that is never changed in place. An edit is a function from one project to
 * the next, which shares all that it leaves alone. Everything refers to a joint by its index, as in a rig.
 */
export interface Project {
  readonly name: string;
  /** At rest. A joint's origin is its pivot. */
  readonly joints: readonly Joint[];
  readonly parts: readonly ProjectPart[];
  /** At least one. */
  readonly clips: readonly ProjectClip[];
  /** The glTF files that its models and clips came from, with their credits and licences. */
  readonly sources?: readonly SourceFile[];
  readonly music?: Music;
  readonly tempo: Tempo;
  readonly lighting: Lighting;
  readonly rendering: Rendering;
  readonly backdrop: Backdrop;
  readonly troupe: Troupe;
  /** The one that was used last comes first. */
  readonly columnMaps: readonly SavedColumnMap[];
  readonly jointMaps: readonly SavedJointMap[];
}

/** A vertex of a rigid part lies at `offset + stretch · position` in its joint's space. A skin ignores both. */
export interface ProjectPart extends Part {
  readonly offset: Vec3;
  /** Negative to mirror; never 0. */
  readonly stretch: Vec3;
  /** The colour that it had before it was given a texture, which comes back when that is removed. */
  readonly plainColor?: Rgb;
}

/** What a channel drives. Angles are unbounded degrees, applied in the clip's order after the joint's rotation. */
export type Target =
  | { readonly joint: number; readonly property: 'translation' | 'rotation' | 'scale' | 'weights' }
  | { readonly joint: number; readonly property: 'angle'; readonly axis: Vec3 };

export type Channel = Target & { readonly curve: Curve };

export interface ProjectClip {
  readonly name: string;
  /** Seconds. Keying past the end lengthens it. */
  readonly duration: number;
  /** One for each joint and property at most, except that a joint may have any number of angles. */
  readonly channels: readonly Channel[];
  /** Eight numbers a key: eye, target, `fov` and `height`. */
  readonly camera?: Curve;
  /** The seconds that playback repeats. Without it, the whole clip. */
  readonly loop?: readonly [start: number, end: number];
  /** Seconds of the clip for each second of playback. Above 0. */
  readonly speed: number;
  /** What the first key of a new channel gets. Later keys follow the one before them. */
  readonly ease: Ease;
  /** Its extras. */
  readonly gltf?: GltfData;
}

export interface Music {
  /** A sound file, still encoded. */
  readonly file: { readonly name: string; readonly bytes: Uint8Array<ArrayBuffer> };
  /** The second of the clip at which the file begins. Negative skips its opening. */
  readonly start: number;
  /** From 0 to 1. */
  readonly volume: number;
}

export interface Tempo {
  readonly beatsPerMinute: number;
  readonly beatsPerBar: number;
  /** The second of the clip on which a bar begins. */
  readonly firstBeat: number;
  /** Lines of the grid in a beat. 0 shows seconds instead. */
  readonly division: number;
}

export interface Rendering {
  readonly shading: Shading;
  /** This and the rest are for PBR. */
  readonly exposure: number;
  /** A Radiance picture, still encoded. Without it, the built-in environment lights the scene. */
  readonly environment?: Picture;
  /** Whether `environment` covers the backdrop. */
  readonly showsEnvironment: boolean;
}

export const DEFAULT_RENDERING: Rendering = { shading: 'phong', exposure: 1, showsEnvironment: false };

export interface Backdrop {
  readonly color: Rgb;
  /** Covers the colour. */
  readonly picture?: Picture;
  readonly floor: boolean;
  readonly shadows: boolean;
}

export const FORMATIONS = ['grid', 'circle', 'wave'] as const;
export const MAX_MEMBERS = 100_000;

export interface Troupe {
  /** 1 is the figure alone. */
  readonly count: number;
  readonly formation: (typeof FORMATIONS)[number];
  /** Seconds by which each member follows the one before. */
  readonly stagger: number;
  /** Multiplies the usual distance between members. */
  readonly spacing: number;
}

/** How the columns of pose text turn joints. */
export interface SavedColumnMap {
  readonly name: string;
  readonly columns: readonly (readonly {
    readonly joint: number;
    readonly axis: Vec3;
    readonly sign: 1 | -1;
  }[])[];
  readonly secondsPerRow: number;
}

/** How the joints of another skeleton drive the figure's, where the user has corrected the guesses. */
export interface SavedJointMap {
  /** The names of all the joints of the motion's skeleton, by which it is known again. */
  readonly skeleton: readonly string[];
  /** A source joint's name, and the name of the figure's joint that it drives, or null for none. */
  readonly joints: readonly (readonly [source: string, target: string | null])[];
}

/** Four seconds with no keys, except as `changes` says. */
export function createClip(name: string, changes: Partial<ProjectClip> = {}): ProjectClip {
  return { name, duration: 4, channels: [], speed: 1, ease: 'smooth', ...changes };
}

export function createPart(part: Part): ProjectPart {
  return { ...part, offset: [0, 0, 0], stretch: [1, 1, 1] };
}

/** An empty stage with one empty clip, except as `changes` says. */
export function createProject(changes: Partial<Project> = {}): Project {
  return {
    name: 'Untitled',
    joints: [],
    parts: [],
    clips: [createClip('Clip 1')],
    tempo: { beatsPerMinute: 120, beatsPerBar: 4, firstBeat: 0, division: 0 },
    lighting: DEFAULT_LIGHTING,
    rendering: DEFAULT_RENDERING,
    backdrop: { color: [0.2, 0.22, 0.27], floor: true, shadows: true },
    troupe: { count: 1, formation: 'grid', stagger: 0.1, spacing: 1 },
    columnMaps: [],
    jointMaps: [],
    ...changes,
  };
}

export function changeClip(
  project: Project,
  index: number,
  change: (clip: ProjectClip) => ProjectClip,
): Project {
  const clip = change(project.clips[index]);
  return clip === project.clips[index] ? project : { ...project, clips: project.clips.with(index, clip) };
}
