// Files with the structure of Mixamo's downloads.
import { AUTO, CUBIC, layer, moved, picture, TinyFbx } from './tiny-fbx.ts';

/** Each bone's parent, and its place in centimetres in the T-pose. */
const BONES = {
  Hips: ['', 0, 100, 0],
  Spine: ['Hips', 0, 110, 0],
  Neck: ['Spine', 0, 150, 0],
  Head: ['Neck', 0, 160, 0],
  ...Object.fromEntries(
    Object.entries({ Left: 1, Right: -1 }).flatMap(([side, x]) => [
      [`${side}Arm`, ['Spine', 15 * x, 145, 0]],
      [`${side}ForeArm`, [`${side}Arm`, 45 * x, 145, 0]],
      [`${side}Hand`, [`${side}ForeArm`, 70 * x, 145, 0]],
      [`${side}UpLeg`, ['Hips', 10 * x, 95, 0]],
      [`${side}Leg`, [`${side}UpLeg`, 10 * x, 50, 0]],
      [`${side}Foot`, [`${side}Leg`, 10 * x, 8, 0]],
    ]),
  ),
};

function addSkin(fbx, ids) {
  const places = Object.values(BONES).map(([, ...place]) => place);
  const node = fbx.node('Body', { type: 'Mesh' });
  const geometry = fbx.geometry(
    node,
    {
      points: places.flatMap(([x, y, z]) => [x, y, z, x + 8, y, z, x, y + 8, z]),
      faces: places.map((_, i) => [3 * i, 3 * i + 1, 3 * i + 2]),
    },
    layer('Normal', 'AllSame', [0, 0, 1]),
    layer('UV', 'AllSame', [0.5, 0.5], undefined, 'map1'),
  );
  const clusters = Object.values(ids).map((id, i) => {
    const weights = { [3 * i]: 1, [3 * i + 1]: 1, [3 * i + 2]: 1 };
    return [id, weights, moved(...places[i].map((value) => -value)), moved(...places[i])];
  });
  fbx.skin(geometry, clusters, { SkinningType: 'Linear' });
  const material = fbx.material(node, 'Ch01_body', { DiffuseColor: [0.8, 0.8, 0.8], TransparencyFactor: 1 });
  const folder = '../../../../home/app/mixamo-mini/tmp/skins_1234.fbm';
  fbx.texture(material, 'DiffuseColor', `${folder}/Ch01_1001_Diffuse.png`, picture(), { UVSet: 'map1' });
  fbx.texture(material, 'TransparentColor', `${folder}/Ch01_1001_Diffuse.png`);
  fbx.texture(
    material,
    'NormalMap',
    `${folder}/Ch01_1001_Normal.png`,
    picture(() => [128, 128, 255, 255]),
  );
}

/** In `frames` at 30 a second, the hips go 3 cm a frame forward and the left arm drops 1.5° a frame. With none, it is the T-pose. */
export function mixamo({ hasSkin = false, frames = 0, hips = 100, prefix = 'mixamorig:' }) {
  const fbx = new TinyFbx({ UnitScaleFactor: 1, UpAxis: 1, FrontAxis: 2, CoordAxis: 0 });
  fbx.templates.Material = { TransparentColor: [0, 0, 0], TransparencyFactor: 0 };
  const ids = {};
  for (const [name, [parent, ...place]] of Object.entries(BONES)) {
    const at = place.map((value, i) => value - (BONES[parent]?.[i + 1] ?? 0));
    ids[name] = fbx.node(prefix + name, { parent: ids[parent], at, RotationActive: 1 });
  }
  if (hasSkin) addSkin(fbx, ids);
  fbx.take('Take 001', 0, 100 / 30);
  const last = Math.max(frames, 1);
  const take = fbx.take('mixamo.com', 0, last / 30);
  const keys = (first, step = 0) =>
    Array.from({ length: last + 1 }, (_, frame) => [
      frame / 30,
      first + (frames && step * frame),
      CUBIC | AUTO,
    ]);
  fbx.animate(take, ids.Hips, 'Lcl Translation', { X: keys(0), Y: keys(hips), Z: keys(0, 3) });
  for (const [name, id] of Object.entries(ids)) {
    fbx.animate(take, id, 'Lcl Rotation', {
      X: keys(0),
      Y: keys(0),
      Z: keys(0, name === 'LeftArm' ? -1.5 : 0),
    });
  }
  return fbx.binary({ version: 7700 });
}
