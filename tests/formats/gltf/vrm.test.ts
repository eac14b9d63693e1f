import { expect, test } from 'vitest';
import { compile } from '../../../src/project/compile.ts';
import { projectFromRig } from '../../../src/project/from-rig.ts';
import { copyJoints } from '../../../src/project/rigging/copy-joints.ts';
import { removeJoints } from '../../../src/project/rigging/remove-joints.ts';
import { graft } from '../../../src/rig/graft.ts';
import { corpus, paths, withNeighbours } from './corpus.ts';
import { exportRig, openGltf, sample } from './inspect.ts';
import { expectWarnings, readFiles, TinyGltf } from './tiny-gltf.ts';

const { rig: avatar, warnings } = await readFiles({ 'avatar.vrm': sample('avatar.vrm') });
const stated = openGltf(sample('avatar.vrm')).json.extensions.VRMC_vrm;
const rolesOf = ({ joints }) => joints.map(({ role }) => role);
const read = (extensions) =>
  new TinyGltf({ nodes: [{ mesh: 0 }, {}, {}], extensions, extensionsUsed: Object.keys(extensions) }).read();

const THUMB = ['leftThumbMetacarpal', 'leftThumbProximal', 'leftThumbDistal'];
const byRole = { humanoid: { humanBones: Object.fromEntries(THUMB.map((role, node) => [role, { node }])) } };
const OLD_THUMB = ['leftThumbProximal', 'leftThumbIntermediate', 'leftThumbDistal'];

test.each([
  { VRMC_vrm: byRole },
  { VRMC_vrm_animation: byRole },
  { VRM: { humanoid: { humanBones: OLD_THUMB.map((bone, node) => ({ bone, node })) } } },
])('a thumb has the roles of VRM 1.0: %#', async (extensions) => {
  const model = await read(extensions);
  expect([rolesOf(model.rig), model.warnings]).toEqual([THUMB, []]);
});

test('a bone with no node of its own, and what is not played, are named', async () => {
  const humanBones = { hips: { node: 0 }, spine: { node: 0 }, head: { node: 9 }, tail: { node: 1 } };
  const model = await read({ VRMC_vrm: { humanoid: { humanBones } }, VRMC_springBone: { springs: [{}] } });
  expect(rolesOf(model.rig)).toEqual(['hips', undefined, undefined]);
  expectWarnings(model.warnings, /: spring bones\.$/, /bone spine/, /bone head/);
});

test('the table and the licence are exported, and a copied limb takes no role', async () => {
  const copied = compile(copyJoints(projectFromRig(avatar), [7], true));
  expect(rolesOf(copied).filter(Boolean)).toEqual(Object.keys(stated.humanoid.humanBones));
  const exported = await exportRig(copied);
  expect([exported.json.extensions, warnings, exported.warnings]).toEqual([{ VRMC_vrm: stated }, [], []]);
});

test('the table follows its joints, and the licence outlasts it', async () => {
  const { rig: prop } = await new TinyGltf().read();
  const shifted = await exportRig(graft(prop, -1, avatar));
  expect(shifted.json.extensions.VRMC_vrm.humanoid.humanBones.hips).toEqual({ node: 2 });

  const armless = await exportRig(compile(removeJoints(projectFromRig(avatar), [7])));
  expectWarnings(armless.warnings, /humanoid table .* lacks bones/);
  expect([armless.json.extensions, armless.json.asset.extras.credits[0].vrm.meta]).toEqual([
    undefined,
    stated.meta,
  ]);
});

test.skipIf(!corpus)('a real VRM 0.x keeps its table, licence and thumbnail', async () => {
  const path = paths.find((each) => each.endsWith('Godette_vrm_v4.vrm'));
  const files = withNeighbours(path);
  const exported = await exportRig((await readFiles(files)).rig);
  const [before, after] = [openGltf(files[path]), exported].map(({ json, resolve }) => {
    const { meta, humanoid } = json.extensions.VRM;
    const bones = Object.fromEntries(humanoid.humanBones.map(({ bone, node }) => [bone, node]));
    return { bones, meta: { ...meta, texture: resolve(json.textures[meta.texture]) } };
  });
  expect(after).toEqual(before);
  expectWarnings(
    exported.warnings,
    /VRM\.materialProperties.*VRM\.blendShapeMaster.*VRM\.secondaryAnimation/,
  );
});
