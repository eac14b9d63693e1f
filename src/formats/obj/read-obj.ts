import { RigstageError } from '../../rig/error.ts';
import type { Material } from '../../rig/material.ts';
import { texturesOf } from '../../rig/material.ts';
import { createJoint, type Joint, type Part, type Rig } from '../../rig/rig.ts';
import { stemOf } from '../files/paths.ts';
import { enforceLimit } from '../limits.ts';
import type { ModelFile, Warnings } from '../model-file.ts';
import type { Progress } from '../progress.ts';
import { MeshBuilder } from './build-meshes.ts';
import { countAhead } from './count-ahead.ts';
import { fillNormals } from './fill-normals.ts';
import { MaterialLibrary } from './mtl/material-library.ts';
import { parseObj } from './parse-obj.ts';

/** The share of the time that parsing takes; the rest goes to building meshes. */
const PARSING = 0.75;

/** The root of a lone file is its only group, or else has a name that finds no group. */
function nameRoot(stem: string, groups: readonly string[]): string {
  if (groups.length === 1) return groups[0];
  return groups.includes(stem) ? `${stem} root` : stem;
}

/**
 * Gathers OBJ files that share one space into a figure, with a joint at the origin for each file. The groups of a lone
 * file are joints too, under the file's.
 */
export class ObjFigure {
  readonly #joints: Joint[] = [];
  readonly #parts: Part[] = [];
  readonly #isOneFile: boolean;
  readonly #warnings: Warnings;
  readonly #library: MaterialLibrary;
  readonly #triangulationCost = { pairs: 0 };
  #vertices = 0;
  #triangles = 0;
  #counter = countAhead(0);

  constructor(fileCount: number, warnings: Warnings) {
    this.#isOneFile = fileCount === 1;
    this.#warnings = warnings;
    this.#library = new MaterialLibrary(warnings);
  }

  /**
   * Takes the beginning of the next file, as it is unzipped, and throws if that is already over a limit. Returns its
   * corners.
   */
  readonly inspect = (bytes: Uint8Array): number => this.#counter(bytes);

  /** Errors do not name the file. */
  async add(file: ModelFile, progress: Progress): Promise<void> {
    const warn = (text: string): void => void this.#warnings.add(`${file.name}: ${text}`);
    const corners = this.inspect(file.bytes);
    const data = await parseObj(file.bytes, warn, progress.between(0, PARSING), corners);
    this.#triangles += data.triangleCount;
    enforceLimit('triangles', this.#triangles, 'at least');
    this.#counter = countAhead(this.#triangles);
    if (data.faceCount === 0) {
      warn('it has no faces, and is left out.');
      return;
    }
    const groups = [...data.groups.values()];
    const surfaces = groups.flatMap((group) => [...group.surfaces.values()]);
    enforceLimit('parts', this.#parts.length + surfaces.length, 'at least');
    const materials = await this.#library.read(
      file,
      data.libraries,
      new Set(surfaces.map(({ material }) => material)),
    );
    fillNormals(data, surfaces);

    const builder = new MeshBuilder(data, this.#triangulationCost);
    const building = progress.between(PARSING, 1);
    const stem = stemOf(file.name);
    const names = groups.map((group) => group.name || stem);
    const root = this.#addJoint(this.#isOneFile ? nameRoot(stem, names) : stem, -1);
    for (const [n, group] of groups.entries()) {
      const name = names[n];
      const joint = this.#isOneFile && groups.length > 1 ? this.#addJoint(name, root) : root;
      for (const surface of group.surfaces.values()) {
        const material = materials.get(surface.material) as Material;
        const isTextured = texturesOf(material).length > 0 || Boolean(material.gltf);
        const mesh = await builder.build(surface, isTextured, building);
        this.#vertices += mesh.positions.length / 3;
        enforceLimit('vertices', this.#vertices);
        this.#parts.push({
          joint,
          mesh: group.name || !this.#isOneFile ? { name, ...mesh } : mesh,
          material,
        });
      }
    }
  }

  toRig(name: string): Rig {
    const { sources } = this.#library;
    if (this.#parts.length > 0)
      return {
        name,
        joints: this.#joints,
        parts: this.#parts,
        clips: [],
        ...(sources.length > 0 && { sources }),
      };
    throw new RigstageError(
      'invalid-file',
      `${name}: it has no faces ("f" lines). Export the model as polygons, not as points, lines or curves.`,
    );
  }

  #addJoint(name: string, parent: number): number {
    enforceLimit('joints', this.#joints.length + 1);
    return this.#joints.push(createJoint(name, parent)) - 1;
  }
}
