import { PNG } from 'pngjs';
import { readFiles } from '../gltf/tiny-gltf.ts';
import { label, writeAscii, writeBinary } from './write-fbx.ts';

export const [CONSTANT, CUBIC, AUTO, TCB, USER] = [0x2, 0x8, 0x100, 0x200, 0x400];
const LINEAR = 0x4;
export const TRIANGLE = { points: [0, 0, 0, 1, 0, 0, 0, 1, 0], faces: [[0, 1, 2]] };
export const moved = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

const toProperties = (properties) => [
  'Properties70',
  [],
  Object.entries(properties).map(([name, value]) => ['P', [name, '', '', 'A', ...[value].flat()]]),
];
const toFields = (fields) => Object.entries(fields).map(([name, value]) => [name, [value]]);

/** A PNG of 16 by 16 pixels. */
export function picture(rgbaAt = () => [0, 255, 0, 255]) {
  const png = new PNG({ width: 16, height: 16 });
  for (let at = 0; at < 256; at++) png.data.set(rgbaAt(at % 16, at >> 4), 4 * at);
  return new Uint8Array(PNG.sync.write(png));
}

/** Normals, uvs or colours. */
export function layer(kind, mapping, values, index, name = '') {
  const field = { Normal: 'Normals', UV: 'UV', Color: 'Colors' }[kind];
  const fields = {
    Name: name,
    MappingInformationType: mapping,
    ReferenceInformationType: index ? 'IndexToDirect' : 'Direct',
    [field]: new Float64Array(values),
    ...(index && { [kind === 'Color' ? 'ColorIndex' : `${field}Index`]: new Int32Array(index) }),
  };
  return [`LayerElement${kind}`, [0], toFields(fields)];
}

export const slotLayer = (mapping, slots) => [
  'LayerElementMaterial',
  [0],
  toFields({
    MappingInformationType: mapping,
    ReferenceInformationType: 'IndexToDirect',
    Materials: new Int32Array(slots),
  }),
];

/** Builds a scene, in metres unless `settings` say otherwise. Each method gives the id of what it adds. */
export class TinyFbx {
  objects = [];
  connections = [];
  creator = 'FBX SDK/FBX Plugins version 2020.2';
  ticksPerSecond = 46_186_158_000;
  header = [];
  /** The default properties of each kind of object. */
  templates = {};
  nextId = 2_000_000_000_000n;

  constructor(settings = {}) {
    this.settings = { UnitScaleFactor: 100, TimeMode: 6, ...settings };
  }

  add(kind, name, type, target, { properties = {}, fields = {}, records = [], property } = {}) {
    const id = this.nextId++;
    this.objects.push([
      kind,
      [id, label(kind, name), type],
      [toProperties(properties), ...toFields(fields), ...records],
    ]);
    if (target !== undefined) this.connect(id, target, property);
    return id;
  }

  connect(source, target, property) {
    this.connections.push(['C', property ? ['OP', source, target, property] : ['OO', source, target]]);
  }

  node(name, { parent = 0n, type = 'LimbNode', at, turn, scale, ...others } = {}) {
    const given = {
      'Lcl Translation': at,
      'Lcl Rotation': turn,
      'Lcl Scaling': scale,
      InheritType: 1,
      ...others,
    };
    const properties = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    return this.add('Model', name, type, parent, { properties });
  }

  geometry(node, { points, faces } = TRIANGLE, ...records) {
    const corners = faces.flatMap((face) => face.map((point, i) => (i === face.length - 1 ? ~point : point)));
    const fields = { Vertices: new Float64Array(points), PolygonVertexIndex: new Int32Array(corners) };
    return this.add('Geometry', '', 'Mesh', node, { fields, records });
  }

  /** A node with a triangle that has uvs. */
  mesh(name, options) {
    const node = this.node(name, { type: 'Mesh', ...options });
    this.geometry(node, TRIANGLE, layer('UV', 'ByVertice', [0, 0, 1, 0, 0, 1]));
    return node;
  }

  /** Each cluster is `[bone, { point: weight }, Transform, TransformLink]`. */
  skin(geometry, clusters, fields = {}) {
    const skin = this.add('Deformer', '', 'Skin', geometry, { fields });
    for (const [bone, weights, transform, link] of clusters) {
      const fields = {
        Indexes: new Int32Array(Object.keys(weights)),
        Weights: new Float64Array(Object.values(weights)),
        ...(transform && { Transform: new Float64Array(transform) }),
        ...(link && { TransformLink: new Float64Array(link) }),
      };
      this.connect(bone, this.add('Deformer', '', 'Cluster', skin, { fields }));
    }
    return skin;
  }

  /** Each shape is `[per cent, { point: offset }]`. */
  blendChannel(geometry, name, shapes, percent = 0) {
    const deformer = this.add('Deformer', 'face', 'BlendShape', geometry);
    const fields = { DeformPercent: percent, FullWeights: new Float64Array(shapes.map(([full]) => full)) };
    const channel = this.add('Deformer', name, 'BlendShapeChannel', deformer, { fields });
    for (const [, offsets] of shapes) {
      const fields = {
        Indexes: new Int32Array(Object.keys(offsets)),
        Vertices: new Float64Array(Object.values(offsets).flat()),
      };
      this.add('Geometry', name, 'Shape', channel, { fields });
    }
    return channel;
  }

  material(node, name, properties = {}, model = 'phong') {
    return this.add('Material', name, '', node, { properties, fields: { ShadingModel: model } });
  }

  texture(target, property, path, content, properties = {}) {
    const fields = { FileName: `D:/work/${path}`, RelativeFilename: path };
    const texture = this.add('Texture', 'file', '', target, { property, properties, fields });
    this.add('Video', 'file', 'Clip', texture, {
      fields: { RelativeFilename: path, ...(content && { Content: content }) },
    });
    return texture;
  }

  #ticks(seconds) {
    return BigInt(Math.round(seconds * this.ticksPerSecond));
  }

  /** Gives the take's first layer. `stack` is then the take. */
  take(name, start, stop) {
    const properties =
      stop === undefined ? {} : { LocalStart: this.#ticks(start), LocalStop: this.#ticks(stop) };
    this.stack = this.add('AnimationStack', name, '', undefined, { properties });
    return this.layer();
  }

  layer(properties = {}) {
    return this.add('AnimationLayer', 'Layer', '', this.stack, { properties });
  }

  /** `curves` has, by component, a constant or keys: `[seconds, value, flags, [four numbers]]`. */
  animate(layer, target, property, curves, records = []) {
    const entries = Object.entries(curves).map(([component, keys]) => [`d|${component}`, keys]);
    const properties = Object.fromEntries(entries.filter(([, keys]) => typeof keys === 'number'));
    const node = this.add('AnimationCurveNode', '', '', layer, { properties });
    this.connect(node, target, property);
    for (const [component, keys] of entries.filter(([, keys]) => typeof keys !== 'number')) {
      const fields = {
        KeyTime: new BigInt64Array(keys.map(([time]) => this.#ticks(time))),
        KeyValueFloat: new Float32Array(keys.map(([, value]) => value)),
        KeyAttrFlags: new Int32Array(keys.map(([, , flags = LINEAR]) => flags)),
        KeyAttrDataFloat: new Float32Array(
          keys.flatMap(([, , , data = []]) => [0, 1, 2, 3].map((i) => data[i] ?? 0)),
        ),
        KeyAttrRefCount: new Int32Array(keys.length).fill(1),
      };
      this.add('AnimationCurve', '', '', node, { property: component, fields, records });
    }
  }

  records(version = 7400) {
    const types = Object.entries(this.templates).map(([kind, properties]) => [
      'ObjectType',
      [kind],
      [['PropertyTemplate', [`Fbx${kind}`], [toProperties(properties)]]],
    ]);
    return [
      [
        'FBXHeaderExtension',
        [],
        [...toFields({ FBXVersion: version, Creator: this.creator }), ...this.header],
      ],
      ['GlobalSettings', [], [toProperties(this.settings)]],
      ['Definitions', [], types],
      ['Objects', [], this.objects],
      ['Connections', [], this.connections],
    ];
  }

  binary(options = {}) {
    return writeBinary(this.records(options.version), options);
  }

  ascii(options = {}) {
    return writeAscii(this.records(options.version), options);
  }

  read(others = {}) {
    return readFiles({ 'a.fbx': this.binary(), ...others });
  }
}

/** Has something of everything that is read. */
export function richFbx() {
  const fbx = new TinyFbx({ UnitScaleFactor: 2.54, UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 });
  const root = fbx.node('root "é"', {
    at: [0, 1, 2],
    scale: [1, 2, 1],
    PreRotation: [10, 0, 0],
    RotationOrder: 3,
  });
  const arm = fbx.node('arm', { parent: root, at: [1e-7, 2.5, 0], InheritType: 2, RotationPivot: [1, 0, 0] });
  const body = fbx.node('body', { type: 'Mesh', GeometricRotation: [0, 30, 0] });
  const geometry = fbx.geometry(
    body,
    {
      points: [0, 0, 0, 2, 0, 0, 2, 2, 0, 1, 0.5, 0, 0, 2, 0],
      faces: [
        [0, 1, 2, 3, 4],
        [0, 2, 1],
      ],
    },
    layer('Normal', 'ByPolygon', [0, 0, 1, 0, 0, -1]),
    layer('UV', 'ByPolygonVertex', [0, 0, 1, 1], [0, 1, 0, 1, 0, 1, 1, 0]),
    layer('Color', 'AllSame', [1, 0.5, 0, 1]),
    slotLayer('ByPolygon', [0, 1]),
  );
  fbx.texture(fbx.material(body, 'skin'), 'DiffuseColor', 'skin.png', picture(), { Scaling: [2, 2, 1] });
  fbx.material(body, 'glass', { Opacity: 0.5 });
  fbx.skin(geometry, [
    [root, { 0: 1, 1: 0.5 }, moved(0, -1, 0), moved(0, 1, 0)],
    [arm, { 1: 0.5, 2: 1 }, moved(0, -2, 0), moved(0, 2, 0)],
  ]);
  const smile = fbx.blendChannel(geometry, 'smile', [
    [50, { 1: [0, 1, 0] }],
    [100, { 2: [1, 0, 0] }],
  ]);
  const base = fbx.take('wave', 0, 1);
  fbx.animate(base, arm, 'Lcl Rotation', {
    Z: [
      [0, 0, CUBIC | USER, [90, 0]],
      [0.5, 45, CUBIC | AUTO],
      [1, 10],
    ],
  });
  fbx.animate(base, smile, 'DeformPercent', {
    DeformPercent: [
      [0, 0],
      [1, 100],
    ],
  });
  fbx.animate(fbx.layer({ Weight: 50 }), root, 'Lcl Translation', {
    X: [
      [0, 0, CONSTANT],
      [0.5, 4],
    ],
  });
  return fbx;
}
