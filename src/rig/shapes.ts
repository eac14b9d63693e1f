import {
  checkChoice,
  checked,
  checkNumber,
  checkNumbers,
  checkObject,
  checkPositive,
  checkWhole,
} from './check/check-value.ts';
import type { Mesh, Vec3 } from './rig.ts';

interface PatchVertex {
  readonly position: Vec3;
  readonly normal: Vec3;
  /** The vertex's own place on the patch, unless given. */
  readonly uv?: readonly [u: number, v: number];
}

/** A bent rectangle of cells. Seen from its front, u runs from 0 to 1 rightwards and v downwards. */
interface Patch {
  readonly columns: number;
  readonly rows: number;
  readonly vertexAt: (u: number, v: number) => PatchVertex;
}

/** One mesh of all the patches. Where an edge of a cell shrinks to a point, as at a pole, so does its triangle. */
function tessellate(patches: readonly Patch[]): Mesh {
  const positions: number[] = [];
  const normals: number[] = [];
  const uvs: number[] = [];
  const indices: number[] = [];
  const differ = (a: number, b: number): boolean =>
    [0, 1, 2].some((axis) => positions[3 * a + axis] !== positions[3 * b + axis]);
  const addTriangle = (a: number, b: number, c: number): void => {
    if (differ(a, b) && differ(b, c) && differ(c, a)) indices.push(a, b, c);
  };
  for (const { columns, rows, vertexAt } of patches) {
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const [u, v] = [column / columns, row / rows];
        const { position, normal, uv = [u, v] } = vertexAt(u, v);
        const vertex = positions.length / 3;
        positions.push(...position);
        normals.push(...normal);
        uvs.push(...uv);
        if (row === 0 || column === 0) continue;
        const above = vertex - columns - 1;
        addTriangle(above - 1, vertex - 1, vertex);
        addTriangle(above - 1, vertex, above);
      }
    }
  }
  return {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    uvs: [new Float32Array(uvs)],
    indices: new Uint32Array(indices),
  };
}

// Meshes with normals and uvs, for models made in code. By default each fills the unit cube around the origin.

const MAX_SEGMENTS = 1024;

export interface ShapeOptions {
  /** Where the shape's middle lies in its joint's space. A limb that hangs from its pivot has it below 0. */
  readonly center?: Vec3;
}

export interface QuadOptions extends ShapeOptions {
  /** Along X. */
  readonly width?: number;
  /** Along Y. */
  readonly height?: number;
}

export interface BoxOptions extends QuadOptions {
  /** Along Z. */
  readonly depth?: number;
}

export interface SphereOptions extends ShapeOptions {
  readonly radius?: number;
  /** Faces around the Y axis, from 3 to 1,024. */
  readonly segments?: number;
}

export interface CylinderOptions extends SphereOptions {
  /** Along Y. */
  readonly height?: number;
  /** The same as `radius` unless given. 0 makes a cone. */
  readonly topRadius?: number;
}

type AnyOptions = BoxOptions & CylinderOptions;

const CHECKS: Record<keyof AnyOptions, (value: never, place: string) => void> = {
  center: (value, place) => checkNumbers(value, place, 3),
  width: checkPositive,
  height: checkPositive,
  depth: checkPositive,
  radius: checkPositive,
  topRadius: (value, place) => checkNumber(value, place, 0),
  segments: (value, place) => checkWhole(value, place, 3, MAX_SEGMENTS),
};

function checkOptions(call: string, options: AnyOptions, ...names: (keyof AnyOptions)[]): void {
  checked(call, () => {
    checkObject(options, 'options');
    for (const [name, value] of Object.entries(options)) {
      checkChoice(name, 'an option', [...names, 'center']);
      if (value !== undefined) CHECKS[name as keyof AnyOptions](value as never, name);
    }
  });
}

function place(patches: readonly Patch[], { center = [0, 0, 0] }: ShapeOptions): Mesh {
  const mesh = tessellate(patches);
  return { ...mesh, positions: mesh.positions.map((value, i) => value + center[i % 3]) };
}

/** The side of a box of that size that faces along `normal`, with a picture's top towards `up`. */
function side(size: Vec3, normal: Vec3, up: Vec3): Patch {
  const right = (i: number): number =>
    up[(i + 1) % 3] * normal[(i + 2) % 3] - up[(i + 2) % 3] * normal[(i + 1) % 3];
  const vertexAt: Patch['vertexAt'] = (u, v) => {
    const along = (i: number): number => size[i] * (normal[i] / 2 + (u - 0.5) * right(i) + (0.5 - v) * up[i]);
    return { position: [along(0), along(1), along(2)], normal };
  };
  return { columns: 1, rows: 1, vertexAt };
}

/** The point `distance` from the Y axis, `u` of a turn round it. The seam lies behind, so a picture's middle faces +Z. */
function around(u: number, distance: number, y: number): Vec3 {
  const angle = 2 * Math.PI * ((u % 1) - 0.5);
  return [distance * Math.sin(angle), y, distance * Math.cos(angle)];
}

/** A rectangle that faces +Z. Its back shows only with a two-sided material. */
export function createQuad(options: QuadOptions = {}): Mesh {
  checkOptions('createQuad', options, 'width', 'height');
  const { width = 1, height = 1 } = options;
  return place([side([width, height, 0], [0, 0, 1], [0, 1, 0])], options);
}

/** Each side shows the whole of a picture. */
export function createBox(options: BoxOptions = {}): Mesh {
  checkOptions('createBox', options, 'width', 'height', 'depth');
  const { width = 1, height = 1, depth = 1 } = options;
  const size: Vec3 = [width, height, depth];
  const sides = [1, -1].flatMap((sign) => [
    side(size, [sign, 0, 0], [0, 1, 0]),
    side(size, [0, sign, 0], [0, 0, -sign]),
    side(size, [0, 0, sign], [0, 1, 0]),
  ]);
  return place(sides, options);
}

/** A picture wraps it as a map does a globe. */
export function createSphere(options: SphereOptions = {}): Mesh {
  checkOptions('createSphere', options, 'radius', 'segments');
  const { radius = 0.5, segments = 32 } = options;
  const vertexAt: Patch['vertexAt'] = (u, v) => {
    const [distance, y] = [Math.sin(Math.PI * (v % 1)), Math.cos(Math.PI * v)];
    return { position: around(u, radius * distance, radius * y), normal: around(u, distance, y) };
  };
  return place([{ columns: segments, rows: Math.ceil(segments / 2), vertexAt }], options);
}

/** Upright and closed. A picture wraps its wall once, and lies flat on each end. */
export function createCylinder(options: CylinderOptions = {}): Mesh {
  checkOptions('createCylinder', options, 'radius', 'topRadius', 'height', 'segments');
  const { radius = 0.5, topRadius = radius, height = 1, segments = 32 } = options;
  const slant = Math.hypot(height, radius - topRadius);
  const wall: Patch['vertexAt'] = (u, v) => ({
    position: around(u, v === 0 ? topRadius : radius, (0.5 - v) * height),
    normal: around(u, height / slant, (radius - topRadius) / slant),
  });
  const end =
    (up: number, distance: number): Patch['vertexAt'] =>
    (u, v) => {
      const share = up > 0 ? v : 1 - v;
      const [x, , z] = around(u, share / 2, 0);
      const position = around(u, share * distance, (up * height) / 2);
      return { position, normal: [0, up, 0], uv: [0.5 + x, 0.5 + up * z] };
    };
  const surfaces = [wall, end(-1, radius), ...(topRadius > 0 ? [end(1, topRadius)] : [])];
  return place(
    surfaces.map((vertexAt) => ({ columns: segments, rows: 1, vertexAt })),
    options,
  );
}
