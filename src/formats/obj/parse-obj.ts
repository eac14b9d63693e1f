import { RigstageError } from '../../rig/error.ts';
import { enforceLimit } from '../limits.ts';
import type { Progress } from '../progress.ts';
import { TextScanner } from '../text/text-scanner.ts';
import { LineWarnings } from './line-warnings.ts';
import { ObjData, type Run } from './obj-data.ts';
import { FaceParser } from './parse-faces.ts';
import { VertexParser } from './parse-vertices.ts';
import { hasValue, readName } from './statement-text.ts';

const SPACE = 32;
const F = 102;
const N = 110;
const T = 116;
const V = 118;
/** Bytes parsed between reports of progress. */
const SLICE = 2 ** 20;

const NOT_FACES = /^(l|p|curv2?|surf)$/;
const WITHOUT_EFFECT =
  /^(vp|vc|vw|cstype|deg|bmat|step|parm|trim|hole|scrv|sp|end|con|mg|bevel|[cd]_interp|lod|maplib|usemap|shadow_obj|trace_obj|[cs]tech)$/;

class ObjParser {
  readonly data: ObjData;
  readonly scanner: TextScanner;
  readonly faults: LineWarnings;
  readonly #vertices: VertexParser;
  readonly #faces: FaceParser;
  readonly #state = { object: '', group: '', material: '', smoothing: '' };
  /** None after a change of state, so that only what has faces makes a group. */
  #run: Run | undefined;
  #statements = 0;
  #surfaces = 0;

  constructor(bytes: Uint8Array, corners: number) {
    this.scanner = new TextScanner(bytes);
    this.data = new ObjData(this.scanner.bytes.length, corners);
    this.faults = new LineWarnings(this.scanner);
    this.#vertices = new VertexParser(this.scanner, this.data, (fault) => this.faults.add(fault));
    this.#faces = new FaceParser(this.scanner, this.data);
  }

  /** Parses the lines that start before byte `end`. */
  parseUntil(end: number): void {
    const { scanner } = this;
    const { bytes } = scanner;
    while (scanner.at < end && scanner.skipToWord()) {
      // The four keywords that make up nearly all of a file are recognised without making a string.
      const { at } = scanner;
      const first = bytes[at];
      const second = bytes[at + 1];
      if (second <= SPACE && (first === V || first === F)) {
        scanner.at += 1;
        if (first === V) this.#vertices.position();
        else this.#face();
      } else if (first === V && (second === T || second === N) && bytes[at + 2] <= SPACE) {
        scanner.at += 2;
        if (second === T) this.#vertices.uv();
        else this.#vertices.normal();
      } else if (hasValue(scanner)) {
        this.#statement(scanner.word().toLowerCase());
      }
      scanner.skipRest();
    }
    const { positions, uvs, normals, triangleCount, libraries } = this.data;
    enforceLimit('vertices', positions.length / 3, 'at least');
    enforceLimit('uvs', uvs.length / 2, 'at least');
    enforceLimit('normals', normals.length / 3, 'at least');
    enforceLimit('triangles', triangleCount, 'at least');
    enforceLimit('statements', this.#statements, 'at least');
    enforceLimit('linkedFiles', libraries.size, 'at least');
  }

  finish(): void {
    this.#faces.checkIndices();
  }

  #statement(keyword: string): void {
    if (keyword === 'v') this.#vertices.position();
    else if (keyword === 'vt') this.#vertices.uv();
    else if (keyword === 'vn') this.#vertices.normal();
    else if (keyword === 'f' || keyword === 'fo') this.#face();
    else this.#otherStatement(keyword);
  }

  #otherStatement(keyword: string): void {
    const { scanner } = this;
    const state = this.#state;
    this.#statements++;
    if (keyword === 'mtllib') this.data.libraries.add(this.#name());
    else if (keyword === 'o') Object.assign(state, { object: this.#name(), group: '' });
    else if (keyword === 'g') state.group = this.#name().replace(/^(default|\(null\)|off)$/, '');
    else if (keyword === 'usemtl') state.material = this.#name();
    else if (keyword === 's') state.smoothing = scanner.word().replace(/^(off|0)$/i, '');
    else if (NOT_FACES.test(keyword) || WITHOUT_EFFECT.test(keyword)) {
      if (NOT_FACES.test(keyword)) this.faults.add('lines, points and curves are left out');
      while (scanner.hasWord()) scanner.skipWord();
    } else this.faults.add('a line that is no OBJ statement is skipped');
    this.#run = undefined;
  }

  #name(): string {
    const name = readName(this.scanner);
    if (name.includes('\ufffd')) {
      this.faults.add(
        'a name is not UTF-8, and may be taken for another. Save the OBJ and MTL files as UTF-8',
      );
    }
    return name;
  }

  #face(): void {
    if (!this.#faces.face()) {
      this.faults.add('a face with fewer than three corners is left out');
      this.#statements++;
      return;
    }
    this.#run ??= this.#startRun();
    this.#run.end = this.data.faceCount;
  }

  #startRun(): Run {
    const { groups, faceCount } = this.data;
    const { object, group: name, material, smoothing } = this.#state;
    const key = `${object}\n${name}`;
    const group = groups.get(key) ?? { name: name || object, surfaces: new Map() };
    enforceLimit('joints', groups.set(key, group).size);
    if (!group.surfaces.has(material)) enforceLimit('parts', ++this.#surfaces, 'at least');
    const surface = group.surfaces.get(material) ?? { material, runs: [] };
    group.surfaces.set(material, surface);
    const run = { first: faceCount - 1, end: faceCount, smoothing };
    surface.runs.push(run);
    return run;
  }
}

/** Errors and warnings start with the line, not with the file's name. `corners` is how many to expect, if known. */
export async function parseObj(
  bytes: Uint8Array,
  warn: (text: string) => void,
  progress: Progress,
  corners = 0,
): Promise<ObjData> {
  const parser = new ObjParser(bytes, corners);
  const { scanner } = parser;
  if (scanner.bytes.subarray(0, 256).includes(0)) {
    throw new RigstageError('invalid-file', 'it is not text, as a Wavefront OBJ is. Export the model again.');
  }
  while (scanner.at < scanner.bytes.length) {
    parser.parseUntil(scanner.at + SLICE);
    await progress.pause(scanner.at / scanner.bytes.length);
  }
  parser.finish();
  parser.faults.list().forEach(warn);
  return parser.data;
}
