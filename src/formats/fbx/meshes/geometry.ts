import { damaged } from '../../damage.ts';
import { enforceLimit } from '../../limits.ts';
import { arrayOf, byName, type FbxRecord, type Fields, fieldsOf, textOf } from '../file/record.ts';
import type { FbxObject } from '../scene/scene.ts';

/** No program makes more, and each costs an array as long as the mesh. */
const MOST_UV_SETS = 8;

/** Normals, uvs or colours. */
export interface Layer {
  readonly name: string;
  /** How many numbers make a value. */
  readonly size: number;
  readonly values: Float32Array;
  /** For each corner, where its value starts in `values`, or -1 if it has none. */
  readonly starts: Int32Array;
}

interface Polygons {
  /** The control point of each corner of each polygon in turn. */
  readonly corners: Int32Array;
  /** The first corner of each polygon, and then the number of corners. */
  readonly faces: Int32Array;
}

export interface Geometry extends Polygons {
  /** xyz of each control point. */
  readonly points: Float64Array;
  readonly normals?: Layer;
  readonly uvs: readonly Layer[];
  readonly colors?: Layer;
  /** The material slot of each polygon. A polygon past the end has the first one's. */
  readonly slots: Int32Array;
}

/** The last corner of each polygon is stored with its bits inverted. */
function readPolygons(corners: Int32Array, pointCount: number, name: string): Polygons {
  const faces = new Int32Array(corners.length + 1);
  let count = 0;
  for (let corner = 0; corner < corners.length; corner++) {
    const stored = corners[corner];
    const point = stored < 0 ? ~stored : stored;
    if (point >= pointCount)
      throw damaged(`the mesh "${name}" uses vertex ${point}, but has only ${pointCount}`);
    corners[corner] = point;
    if (stored >= 0 && corner < corners.length - 1) continue;
    enforceLimit('corners', corner + 1 - faces[count]);
    faces[++count] = corner + 1;
  }
  enforceLimit('triangles', corners.length - 2 * count);
  return { corners, faces: faces.subarray(0, count + 1) };
}

/** For each corner, which of a layer's elements it has. Nothing if the layer is mapped to edges, or not at all. */
function mapCorners(mapping: string, { corners, faces }: Polygons): Int32Array | undefined {
  if (/^By(Vertice|Vertex|ControlPoint)$/.test(mapping)) return corners.slice();
  const elements = new Int32Array(corners.length);
  if (mapping === 'ByPolygonVertex') {
    for (let corner = 0; corner < elements.length; corner++) elements[corner] = corner;
  } else if (mapping === 'ByPolygon') {
    for (let face = 0; face + 1 < faces.length; face++) elements.fill(face, faces[face], faces[face + 1]);
  } else if (mapping !== 'AllSame') return undefined;
  return elements;
}

function readLayer(fields: Fields, valuesName: string, size: number, polygons: Polygons): Layer | undefined {
  const starts = mapCorners(textOf(fields.get('MappingInformationType')), polygons);
  const values = arrayOf(fields.get(valuesName), Float32Array);
  if (!starts || values.length < size) return undefined;
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) values[i] = 0;

  const isIndexed = textOf(fields.get('ReferenceInformationType')).startsWith('Index');
  const index = isIndexed
    ? [...fields.values()].find(({ name }) => name.endsWith('Index'))?.array(Int32Array)
    : undefined;
  for (let corner = 0; corner < starts.length; corner++) {
    let element = starts[corner];
    if (index) element = element < index.length ? index[element] : -1;
    starts[corner] = element >= 0 && size * (element + 1) <= values.length ? size * element : -1;
  }
  return { name: textOf(fields.get('Name')), size, values, starts };
}

function readSlots(record: FbxRecord | undefined): Int32Array {
  const fields = fieldsOf(record);
  const slots = arrayOf(fields.get('Materials'), Int32Array);
  return textOf(fields.get('MappingInformationType')) === 'AllSame' ? slots.subarray(0, 1) : slots;
}

/** `name` is that of the mesh's node. */
export function readGeometry({ record }: FbxObject, name: string): Geometry {
  const records = record.children();
  const fields = byName(records);
  const points = arrayOf(fields.get('Vertices'), Float64Array);
  const pointCount = Math.floor(points.length / 3);
  enforceLimit('vertices', pointCount);
  const polygons = readPolygons(arrayOf(fields.get('PolygonVertexIndex'), Int32Array), pointCount, name);
  const colors = readLayer(fieldsOf(fields.get('LayerElementColor')), 'Colors', 4, polygons);
  const normals = readLayer(fieldsOf(fields.get('LayerElementNormal')), 'Normals', 3, polygons);
  return {
    ...polygons,
    points,
    normals: normals?.values.some((value) => value !== 0) ? normals : undefined,
    uvs: records
      .filter((layer) => layer.name === 'LayerElementUV')
      .slice(0, MOST_UV_SETS)
      .flatMap((layer) => readLayer(fieldsOf(layer), 'UV', 2, polygons) ?? []),
    // A layer that was made but never painted is black all over, and its program does not show it.
    colors: colors?.values.some((value, i) => i % 4 < 3 && value > 0) ? colors : undefined,
    slots: readSlots(fields.get('LayerElementMaterial')),
  };
}
