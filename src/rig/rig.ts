import type { Clip } from './clip.ts';
import type { GltfData } from './gltf-data.ts';
import type { Material } from './material.ts';
import type { HumanoidRole } from './retarget/roles.ts';
import type { SourceFile } from './sources.ts';

export type Vec3 = readonly [x: number, y: number, z: number];
export type Quaternion = readonly [x: number, y: number, z: number, w: number];

/**
 * A jointed figure as plain data: it survives `structuredClone`, and is never changed in place.
 * Parts that use the same mesh, material, skin or picture refer to the same object.
 */
export interface Rig {
  /** Names the model in messages. For a loaded model, the name of its file. */
  readonly name: string;
  /** In any order: a parent may come after its children. Everything refers to a joint by its index here. */
  readonly joints: readonly Joint[];
  readonly parts: readonly Part[];
  readonly clips: readonly Clip[];
  /** The glTF files that it was made from, with their credits and licences. */
  readonly sources?: readonly SourceFile[];
}

/** A node of the hierarchy at rest, placed in its parent's space as translation · rotation · scale. */
export interface Joint {
  /** Need not be unique. */
  readonly name: string;
  /** -1 for a root. */
  readonly parent: number;
  readonly translation: Vec3;
  readonly rotation: Quaternion;
  readonly scale: Vec3;
  /** One for each morph target of this joint's parts. */
  readonly weights?: readonly number[];
  /** What the joint is in a human body, where its file says so, as a VRM file does. */
  readonly role?: HumanoidRole;
  /** Its node's extras, camera and light. */
  readonly gltf?: GltfData;
}

/** A mesh with its look. It is rigid, in the space of `joint`, unless it has a skin. */
export interface Part {
  /** Carries a rigid part, and gives any part its morph weights. */
  readonly joint: number;
  readonly mesh: Mesh;
  readonly material: Material;
  readonly skin?: Skin;
}

export interface Skin {
  readonly name?: string;
  readonly joints: readonly number[];
  /** A column-major 4x4 matrix for each of `joints`, from the mesh's space to that joint's. */
  readonly inverseBinds: Float32Array;
  /** Its extras. */
  readonly gltf?: GltfData;
}

/** Triangles, counter-clockwise seen from the front. Every array but `indices` has an element a vertex. */
export interface Mesh {
  readonly name?: string;
  /** xyz. */
  readonly positions: Float32Array;
  /** Three a triangle. Without them, each three vertices in turn are a triangle. */
  readonly indices?: Uint32Array;
  /** xyz. Without them the mesh is shaded flat. */
  readonly normals?: Float32Array;
  /** Sets of uv, with v = 0 at the top of a picture. */
  readonly uvs?: readonly Float32Array[];
  /** rgba from 0 to 1. Unlike other colours these are linear, as in glTF, because they are interpolated. */
  readonly colors?: Float32Array;
  /** Needed by a part that has a skin. */
  readonly influences?: Influences;
  readonly targets?: readonly MorphTarget[];
  readonly attributes?: VertexAttributes;
  /** The extras of its mesh and its primitive. */
  readonly gltf?: GltfData;
}

/** What is not drawn, by its name in glTF, such as `TANGENT`, `COLOR_1` or `_ID`. Each has 1 to 4 numbers a vertex. */
export type VertexAttributes = Readonly<Record<string, Float32Array>>;

export interface Influences {
  /** Four indices into the skin's `joints`. */
  readonly joints: Uint16Array;
  /** Four weights that sum to 1. */
  readonly weights: Float32Array;
}

/** xyz offsets, added in proportion to the target's weight. */
export interface MorphTarget {
  /** Motion from another file finds the target by this. */
  readonly name?: string;
  readonly positions?: Float32Array;
  readonly normals?: Float32Array;
  readonly attributes?: VertexAttributes;
}

/** An axis-aligned box. */
export interface Bounds {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** A joint with no offset, turn or scale, except as `rest` says. */
export function createJoint(name: string, parent: number, rest: Partial<Joint> = {}): Joint {
  return { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], ...rest, name, parent };
}
