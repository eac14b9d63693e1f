import { Budget } from '../../budget.ts';
import { damaged } from '../../damage.ts';
import type { Bytes } from '../../model-file.ts';
import { parseFile } from '../file/parse-file.ts';
import { asText, type FbxRecord, type Fields, fieldsOf, textOf, type Value } from '../file/record.ts';
import { Properties } from './properties.ts';

const LONGEST_NAME = 1024;
/** What a look at one connection is charged. Objects may be shared, so a small file could ask for endless looks. */
const CONNECTION_COST = 32;
const NONE: readonly Connection[] = [];

/** Makes `source` a part of `target`, or the input of one of its properties. */
export interface Connection {
  readonly source: FbxObject;
  readonly target: FbxObject;
  /** Of the target. Empty if the connection is to the object as a whole. */
  readonly property: string;
}

/** A node, mesh, material, curve or anything else of a scene. */
export class FbxObject {
  readonly record: FbxRecord;
  /** The name of its record, such as `Model` or `Deformer`. */
  readonly kind: string;
  /** Within its kind, such as `LimbNode` or `Cluster`. */
  readonly type: string;
  // Most objects are curves, with one connection, and an empty array that is pushed to takes room for 17.
  #inputs?: Connection[];
  #outputs?: Connection[];
  readonly #budget: Budget;
  readonly #label: string;
  readonly #defaults?: Properties;
  #properties?: Properties;

  constructor(record: FbxRecord, values: readonly Value[], budget: Budget, defaults?: Properties) {
    this.#budget = budget;
    this.record = record;
    this.kind = record.name;
    this.#label = asText(values[1]).slice(0, LONGEST_NAME);
    this.type = asText(values[2]);
    this.#defaults = defaults;
  }

  /** The class follows the name in a binary file, and comes before it in an ASCII one. */
  get name(): string {
    const end = this.#label.indexOf('\0\x01');
    return end < 0 ? this.#label.replace(/^\w*::/, '') : this.#label.slice(0, end);
  }

  get properties(): Properties {
    this.#properties ??= new Properties(this.record, this.#defaults);
    return this.#properties;
  }

  /** In the file's order, which is that of material slots, layers and in-between shapes. */
  get inputs(): readonly Connection[] {
    return this.#charge(this.#inputs);
  }

  get outputs(): readonly Connection[] {
    return this.#charge(this.#outputs);
  }

  connect(target: FbxObject, property: string): void {
    const connection = { source: this, target, property };
    if (!this.#outputs?.push(connection)) this.#outputs = [connection];
    if (!target.#inputs?.push(connection)) target.#inputs = [connection];
  }

  #charge(connections = NONE): readonly Connection[] {
    this.#budget.spend(CONNECTION_COST * connections.length, 'The number of its connections');
    return connections;
  }

  /** The objects of a kind, and perhaps of a type, that are parts of this one. */
  parts(kind: string, type?: string): FbxObject[] {
    const parts: FbxObject[] = [];
    for (const { source, property } of this.inputs) {
      if (property === '' && source.kind === kind && (type ?? source.type) === source.type)
        parts.push(source);
    }
    return parts;
  }
}

export interface Scene {
  /** The file's outermost records. */
  readonly sections: Fields;
  readonly settings: Properties;
  /** The program that wrote the file. */
  readonly creator: string;
  readonly budget: Budget;
  /** In the file's order. */
  readonly objects: (kind: string) => readonly FbxObject[];
}

function readDefaults(definitions: FbxRecord | undefined): Map<string, Properties> {
  const types = definitions?.children().filter(({ name }) => name === 'ObjectType') ?? [];
  return new Map(types.map((type) => [textOf(type), new Properties(fieldsOf(type).get('PropertyTemplate'))]));
}

/** A connection to an object that the file lacks is passed over. So is one to the scene's root, which is implied. */
function connect(connections: FbxRecord, byId: ReadonlyMap<Value, FbxObject>): void {
  for (const record of connections.children()) {
    const values = record.values();
    if (values[0] !== 'OO' && values[0] !== 'OP') continue;
    const source = byId.get(values[1]);
    const target = byId.get(values[2]);
    if (source && target) source.connect(target, asText(values[3]));
  }
}

/** The objects of a file and their connections. What an object holds is read when it is asked for. */
export function readScene(bytes: Bytes): Scene {
  const budget = new Budget(bytes.length);
  const sections = parseFile(bytes, budget);
  const [objects, connections] = ['Objects', 'Connections'].map((name) => {
    const section = sections.get(name);
    if (!section) throw damaged(`it has no ${name} section`);
    return section;
  });

  const defaults = readDefaults(sections.get('Definitions'));
  const byId = new Map<Value, FbxObject>();
  const byKind = new Map<string, FbxObject[]>();
  for (const record of objects.children()) {
    const values = record.values();
    const object = new FbxObject(record, values, budget, defaults.get(record.name));
    if (values[0] !== 0) byId.set(values[0], object);
    if (!byKind.get(record.name)?.push(object)) byKind.set(record.name, [object]);
  }
  connect(connections, byId);

  return {
    sections,
    settings: new Properties(sections.get('GlobalSettings')),
    creator: textOf(fieldsOf(sections.get('FBXHeaderExtension')).get('Creator') ?? sections.get('Creator')),
    budget,
    objects: (kind) => byKind.get(kind) ?? [],
  };
}
