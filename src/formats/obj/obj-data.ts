import { GrowingArray } from './growing-array.ts';

/** In a corner, for a uv or a normal that it does not have. */
export const ABSENT = -1;

/** The faces of one object or group that have one material. */
export interface Surface {
  readonly material: string;
  readonly runs: Run[];
}

/** Faces that follow one another in the file and share a surface and a smoothing group. */
export interface Run {
  readonly first: number;
  /** One past the last face. */
  end: number;
  /** '' for none. */
  readonly smoothing: string;
}

export interface Group {
  /** '' for faces before any `o` or `g`. */
  readonly name: string;
  /** By the name of the material. */
  readonly surfaces: Map<string, Surface>;
}

/** What an OBJ file says, with every index counted from 0. */
export class ObjData {
  readonly positions: GrowingArray<Float32Array>;
  /** rgb as written, for the positions up to the last that has a colour. */
  readonly colors: GrowingArray<Float32Array>;
  /** With v = 0 at the top of a picture. */
  readonly uvs: GrowingArray<Float32Array>;
  /** Of length 1, or 0 where the file's is of no use. */
  readonly normals: GrowingArray<Float32Array>;
  /** The indices of a position, a uv and a normal for each corner. */
  readonly corners: GrowingArray<Int32Array>;
  /** Where each face starts in `corners`, and then where the last one ends. */
  readonly faces: GrowingArray<Int32Array>;
  /** Those that have faces. */
  readonly groups = new Map<string, Group>();
  /** The text of each `mtllib`. */
  readonly libraries = new Set<string>();

  /**
   * The lists start in one buffer of a size guessed from the file's, since a browser is slow to make each.
   * If more `corners` have been counted, their list starts at that size, since doubling would take gigabytes.
   */
  constructor(fileSize: number, corners: number) {
    const unit = Math.ceil(fileSize / 32);
    const floats = new Float32Array(15 * unit);
    const integers = new Int32Array(floats.buffer);
    this.positions = new GrowingArray(floats.subarray(0, 2 * unit));
    this.uvs = new GrowingArray(floats.subarray(2 * unit, 4 * unit));
    this.normals = new GrowingArray(floats.subarray(4 * unit, 6 * unit));
    this.corners = new GrowingArray(
      3 * corners > 8 * unit ? new Int32Array(3 * (corners + 1)) : integers.subarray(6 * unit, 14 * unit),
    );
    this.faces = new GrowingArray(integers.subarray(14 * unit));
    this.colors = new GrowingArray(new Float32Array(0));
    this.faces.extend(1);
  }

  get faceCount(): number {
    return this.faces.length - 1;
  }

  get triangleCount(): number {
    return this.corners.length / 3 - 2 * this.faceCount;
  }
}
