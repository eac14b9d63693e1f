import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeGlb } from '../../../src/formats/gltf/write/write-glb.ts';
import { compile } from '../../../src/project/compile.ts';
import { DEFAULT_EDITOR_STATE } from '../../../src/project/editor-state.ts';
import { readProject } from '../../../src/project/file/read-project.ts';
import { writeProject } from '../../../src/project/file/write-project.ts';
import { projectFromRig } from '../../../src/project/from-rig.ts';
import { addModel } from '../../../src/project/rigging/add-parts.ts';
import { copyJoints } from '../../../src/project/rigging/copy-joints.ts';
import { setMaterial, setTexture } from '../../../src/project/rigging/look-edits.ts';
import { removeJoints } from '../../../src/project/rigging/remove-joints.ts';
import { graft } from '../../../src/rig/graft.ts';
import { createMaterial } from '../../../src/rig/material.ts';
import { createJoint } from '../../../src/rig/rig.ts';
import { createBox } from '../../../src/rig/shapes.ts';
import { RigReceiver, RigSender } from '../../../src/rig/threads/share-rig.ts';
import { corpus, corpusModels, withNeighbours } from './corpus.ts';
import { describeFigure, exportRig, openGltf, sample } from './inspect.ts';
import { PIXEL } from './random-rigs.ts';
import { CORNERS, expectNumbers, expectRefusal, expectWarnings, readFiles, TinyGltf } from './tiny-gltf.ts';

const file = sample('keeps-everything.glb');
const original = openGltf(file);
const { rig } = await readFiles({ 'model.glb': file });
/** All but `Prop`, which is in the second scene. */
const SHOWN = [0, 1, 2, 3, 4, 5];
const armour = original.resolve(original.json.materials[0]);

const withPixel = (more = {}) => {
  const gltf = new TinyGltf(more);
  return gltf.picture({ bufferView: gltf.view(PIXEL) });
};
const reexport = async (gltf) => exportRig(await saveAndReopen((await gltf.read()).rig));

async function saveAndReopen(figure) {
  const saved = await writeProject(projectFromRig(figure), DEFAULT_EDITOR_STATE);
  return compile((await readProject(new File([saved], 'a.rigstage'))).project);
}

test.each([
  ['a rig', () => rig],
  ['a structured clone', () => structuredClone(rig)],
  ['a rig sent to a worker', () => new RigReceiver().receive(structuredClone(new RigSender().send(rig)))],
  ['a project', () => compile(projectFromRig(rig))],
  ['a project that has lost a joint', () => compile(removeJoints(projectFromRig(rig), [6]))],
  ['a project that was saved and reopened', () => saveAndReopen(rig)],
  [
    'a model added to an empty project',
    () =>
      compile(
        addModel(projectFromRig({ ...rig, joints: [], parts: [], clips: [], sources: undefined }), rig),
      ),
  ],
])('%s exports all that belongs to the figure, and names the rest', async (_, make) => {
  const exported = await exportRig(await make());
  expect(describeFigure(exported, SHOWN)).toEqual(describeFigure(original, SHOWN));
  const [mesh, { attributes }] = [exported.json.meshes[0], original.json.meshes[0].primitives[0]];
  for (const name of ['TANGENT', 'TEXCOORD_1'])
    expect(exported.floats(mesh.primitives[0].attributes[name])).toEqual(original.floats(attributes[name]));
  expect([mesh.weights, exported.json.scenes[0].name]).toEqual([[0.25, 0], 'Main']);
  expectWarnings(exported.warnings, /model\.glb.*"Spare".*"PropMesh"/);
});

describe('an edit wins, and leaves the rest', () => {
  const edited = async (edit) => {
    const { json, resolve, bytes } = await exportRig(compile(edit(projectFromRig(rig))));
    return [resolve(json.materials[0]), (await readFiles({ 'a.glb': bytes })).rig.parts[0].material];
  };
  const withPbr = (changes) => ({
    ...armour,
    pbrMetallicRoughness: { ...armour.pbrMetallicRoughness, ...changes },
  });

  test('a colour', async () => {
    const [material] = await edited((project) =>
      setMaterial(project, [0], { color: [0, 1, 0], opacity: 0.5 }),
    );
    expect(material).toEqual(withPbr({ baseColorFactor: [0, 1, 0, 0.5] }));
  });

  test('a shininess', async () => {
    const [material, back] = await edited((project) => setMaterial(project, [0], { shininess: 40 }));
    const extras = { tag: 'material', phong: expect.anything() };
    expect(material).toEqual({ ...withPbr({ roughnessFactor: expect.closeTo(1 / 3, 9) }), extras });
    expect(back.shininess).toBe(40);
  });

  test('a new texture, and none', async () => {
    const [material, back] = await edited((project) =>
      setTexture(project, [0], { name: 'new', bytes: PIXEL }),
    );
    expect(material).toEqual(withPbr({ baseColorTexture: expect.anything() }));
    expect(back.texture.picture).toEqual({ name: 'new', bytes: PIXEL });
    const [bare] = await edited((project) => setMaterial(project, [0], { texture: undefined }));
    expect(bare).toEqual(withPbr({ baseColorTexture: undefined }));
  });

  test.each([
    { name: 'Renamed', twoSided: true, alpha: 'mask', cutoff: 0.25 },
    { emissive: [0, 2, 0], emissiveTexture: undefined },
    { specular: [1, 0, 0], transmission: 0.5 },
    { unlit: true },
  ])('%j', async (changes) => {
    const [material, back] = await edited((project) => setMaterial(project, [0], changes));
    for (const [field, value] of Object.entries(changes)) {
      if (Array.isArray(value)) expectNumbers(back[field], value);
      else expect(back[field]).toBe(value);
    }
    expect([material.normalTexture, material.occlusionTexture]).toEqual([
      armour.normalTexture,
      armour.occlusionTexture,
    ]);
  });

  test('of specular-glossiness', async () => {
    const glossy = { diffuseFactor: [1, 0, 0, 1], specularGlossinessTexture: { index: 0 } };
    const { rig: read } = await withPixel()
      .material({ extensions: { KHR_materials_pbrSpecularGlossiness: glossy } })
      .read();
    const { json } = await exportRig(compile(setMaterial(projectFromRig(read), [0], { color: [0, 0, 1] })));
    expect(json.materials[0].extensions.KHR_materials_pbrSpecularGlossiness).toEqual({
      ...glossy,
      diffuseFactor: [0, 0, 1, 1],
    });
  });

  test('a mesh that lacks the uv sets of maps that are not drawn gets them', async () => {
    const coated = {
      extensions: { KHR_materials_clearcoat: { clearcoatTexture: { index: 0, texCoord: 1 } } },
    };
    const kept = JSON.parse(rig.parts[0].material.gltf.json);
    const gltf = { ...rig.parts[0].material.gltf, json: JSON.stringify({ ...kept, entry: coated }) };
    const { json } = await exportRig({
      ...rig,
      parts: [{ joint: 4, mesh: createBox(), material: createMaterial({ gltf }) }],
    });
    expect(json.meshes[0].primitives[0].attributes).toHaveProperty('TEXCOORD_1');
  });

  test('a mirrored copy has mirrored tangents, and its names', async () => {
    const gltf = new TinyGltf()
      .attribute('NORMAL', 'VEC3', [0, 0, 1, 0, 0, 1, 0, 0, 1])
      .attribute('TANGENT', 'VEC4', Array(3).fill([0.6, 0.8, 0, 1]).flat());
    gltf.primitive.targets = [{ POSITION: gltf.accessor('VEC3', CORNERS) }];
    gltf.primitive.extras = { targetNames: ['smile'] };
    const { json, floats } = await exportRig(
      compile(copyJoints(projectFromRig((await gltf.read()).rig), [0], true)),
    );
    expectNumbers(floats(json.meshes[1].primitives[0].attributes.TANGENT).slice(0, 4), [-0.6, 0.8, 0, -1]);
    expect(json.meshes[1].extras.targetNames).toEqual(['smile']);
  });
});

test('material extensions keep their textures, known or not', async () => {
  const gltf = withPixel({ samplers: [{ wrapS: 33071 }] });
  gltf.json.textures = [{ source: 0 }, { source: 0 }, { name: 'coat', source: 0, sampler: 0 }];
  const turned = { KHR_texture_transform: { rotation: 0.3, scale: [-1, 2] } };
  gltf.material({
    pbrMetallicRoughness: { baseColorTexture: { index: 1, extensions: turned } },
    extensions: {
      KHR_materials_clearcoat: { clearcoatFactor: 0.5, clearcoatTexture: { index: 2 } },
      ACME_toon: { ramps: [{ index: 2 }], steps: 3 },
    },
    extras: { index: 'an extra', camera: null },
  });
  const { json, warnings } = await reexport(gltf);
  expect(json.textures).toEqual([{ source: 0 }, { name: 'coat', source: 0, sampler: 0 }]);
  expect(json.materials).toEqual([
    {
      pbrMetallicRoughness: { baseColorTexture: { index: 0, extensions: turned } },
      extensions: {
        KHR_materials_clearcoat: { clearcoatFactor: 0.5, clearcoatTexture: { index: 1 } },
        ACME_toon: { ramps: [{ index: 1 }], steps: 3 },
      },
      extras: { index: 'an extra', camera: null },
    },
  ]);
  expect(warnings).toEqual([]);
});

test('lights, XMP packets and other vertex attributes are kept', async () => {
  const packets = ['unused', 'CC BY'].map((rights) => ({
    '@context': { dc: 'http://purl.org/dc/elements/1.1/' },
    'dc:rights': rights,
  }));
  const lights = [{ type: 'directional' }, { type: 'point', intensity: 5 }];
  const gltf = new TinyGltf({
    asset: { version: '2.0', extensions: { KHR_xmp_json_ld: { packet: 1 } } },
    nodes: [{ mesh: 0, extensions: { KHR_lights_punctual: { light: 1 } } }],
    extensions: { KHR_xmp_json_ld: { packets }, KHR_lights_punctual: { lights } },
  })
    .attribute('COLOR_0', 'VEC3', CORNERS)
    .attribute('COLOR_1', 'VEC3', CORNERS)
    .attribute('_HEAT', 'SCALAR', [1, 2, 3]);
  const { json, floats, warnings } = await reexport(gltf);
  expect(json.extensions).toEqual({
    KHR_xmp_json_ld: { packets: [packets[1]] },
    KHR_lights_punctual: { lights: [lights[1]] },
  });
  expect([json.asset.extensions, json.nodes[0].extensions]).toEqual([
    { KHR_xmp_json_ld: { packet: 0 } },
    { KHR_lights_punctual: { light: 0 } },
  ]);
  const { COLOR_1, _HEAT } = json.meshes[0].primitives[0].attributes;
  expect([floats(COLOR_1), floats(_HEAT), warnings]).toEqual([CORNERS, [1, 2, 3], []]);
});

test('what cannot be kept is named at export, and does not spoil the load', async () => {
  const gltf = new TinyGltf({ extensions: { ACME_physics: { bodies: [0] } } })
    .picture({ uri: 'bumps.png' })
    .material({ normalTexture: { index: 0 }, occlusionTexture: { index: 7 } })
    .attribute('TANGENT', 'VEC4', [1, 0, 0, 1]);
  gltf.primitive.extensions = { KHR_materials_variants: { mappings: [] } };
  gltf.json.meshes[0].primitives.push({ attributes: { POSITION: 0 }, mode: 0 });
  const { json, warnings } = await reexport(gltf);
  expectWarnings(warnings, /"bumps\.png".*missing/, /KHR_materials_variants.*TANGENT.*points.*ACME_physics/);
  expect(Object.keys(json.materials[0])).not.toContain('normalTexture');
});

test('joined models keep all their credits, also through a second export', async () => {
  const asset = { version: '2.0', copyright: 'A sword by Ada', extras: { license: 'CC-BY-4.0' } };
  const { rig: sword } = await new TinyGltf({ asset }).read();
  for (const joined of [
    graft(graft(rig, 2, sword), 1, sword),
    compile(addModel(projectFromRig(rig), sword)),
  ]) {
    const first = await exportRig(joined);
    const second = await exportRig((await readFiles({ 'again.glb': first.bytes })).rig);
    for (const { json } of [first, second]) {
      expect(json.asset.copyright).toBe('Test input, free to copy\nA sword by Ada');
      const credits = [{ file: 'tiny.glb', asset: { copyright: asset.copyright, extras: asset.extras } }];
      expect(json.asset.extras).toEqual({ tag: 'asset', credits });
    }
  }
});

test.each([
  [{ gltf: { json: 5 } }, /joints\[0\]\.gltf\.json must be a string/],
  [{ gltf: { json: '{"entry":' } }, /glTF data is damaged/],
  [{ gltf: { json: '{}', pictures: [{ name: 'a' }] } }, /gltf\.pictures\[0\]\.bytes/],
  [{ role: 'tail' }, /joints\[0\]\.role/],
])('a joint with %j is refused', (fields, words) =>
  expectRefusal(
    writeGlb({ name: '', joints: [createJoint('', -1, fields)], parts: [], clips: [] }),
    'invalid-rig',
    words,
  ),
);

test('a small file cannot claim much memory by having many nodes share one large entry', () => {
  const cameras = [{ extras: 'x'.repeat(200_000) }];
  const nodes = Array(5000).fill({ camera: 0 });
  return expectRefusal(new TinyGltf({ cameras, nodes }).read(), 'too-large', /kept of the nodes/);
});

test.skipIf(!corpus).each(corpusModels)(
  '%s keeps its credit, materials, attributes and names through a project file',
  async (path) => {
    const files = withNeighbours(path);
    const source = openGltf(files[path], (uri) => files[join(dirname(path), uri)]);
    const exported = await exportRig(await saveAndReopen((await readFiles(files)).rig));
    const [before, after] = [source, exported].map((gltf) => describeFigure(gltf));
    expect([after.copyright, after.extras]).toEqual([before.copyright, before.extras]);
    // A project has at least one clip.
    if (before.clips) expect(after.clips).toEqual(before.clips);
    for (const [i, { mesh, skin, ...node }] of before.nodes.entries()) {
      expect(after.nodes[i]).toMatchObject(node);
      if (!mesh) continue;
      const holder = after.nodes[i].mesh ? i : exported.json.nodes[i].children.at(-1);
      // A primitive with no material is given the one that it is drawn with.
      const primitives = mesh.primitives.map((one) => ({
        ...one,
        material: one.material ?? expect.anything(),
      }));
      const names = source.json.meshes[source.json.nodes[i].mesh].primitives[0].extras?.targetNames;
      const extras = names ? { ...mesh.extras, targetNames: names } : mesh.extras;
      expect([after.nodes[holder].mesh, after.nodes[holder].skin]).toEqual([
        { ...mesh, extras, primitives },
        skin,
      ]);
    }
  },
  60_000,
);
