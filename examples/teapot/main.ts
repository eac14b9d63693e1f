import { createMaterial, createStage, type Rgb } from 'rigstage';
import { onDrag } from '../drag.ts';
import { backend, byId, showAndThrow } from '../page.ts';
import { brief, field, form, readColor, readVector, showMatrix, showSliderValues } from './form.ts';
import { createTeapot } from './mesh.ts';
import { chain, multiply, rotate, scale, type Transform, translate } from './transforms.ts';

const AMBIENT: Rgb = [0.35, 0.35, 0.35];
const SPECULAR: Rgb = [0.75, 0.75, 0.75];
const BLACK: Rgb = [0, 0, 0];

const times = (a: Rgb, b: Rgb): Rgb => [a[0] * b[0], a[1] * b[1], a[2] * b[2]];

const readTransforms = (): Transform[] => order.map((read) => read());
const FIRST_ORDER = [
  () => translate(readVector('translate')),
  () => rotate(readVector('rotate')),
  () => scale(readVector('scale')),
];
let order = FIRST_ORDER;

const stage = await createStage(byId('view'), { backend, controls: false, detail: 'full' }).catch(
  showAndThrow,
);
stage.pause(); // Nothing moves by itself, so a frame is drawn only after a change.
stage.setCamera({ fov: 60, near: 0.1, far: 100 });

const joints = chain(readTransforms());
const model = await stage.addModel({
  name: 'Teapot',
  joints,
  // Its inside shows through the spout and around the lid.
  parts: [{ joint: joints.length - 1, mesh: createTeapot(), material: createMaterial({ twoSided: true }) }],
  clips: [],
});

function placeEye(): void {
  stage.setCamera({ eye: [field('eyeX').valueAsNumber, field('eyeY').valueAsNumber, 3], target: [0, 0, 0] });
  showSliderValues();
}

function shade(): void {
  const object = readColor('object');
  const reflected = times(readColor('light'), object);
  stage.setLights({
    ambient: 'black',
    lights: [{ type: 'point', position: [1.2, 1, 3], color: field('light').value }],
  });
  model.setMaterial({
    // The ambient term is the same all over, as an emissive colour is. Held there, it can show without the diffuse.
    emissive: field('ambient').checked ? times(AMBIENT, reflected) : BLACK,
    color: field('diffuse').checked ? object : BLACK,
    specular: field('specular').checked ? SPECULAR : BLACK,
    shininess: field('shininess').valueAsNumber,
  });
  byId('reflected').textContent = `(${reflected.map(brief).join(', ')})`;
}

function transform(): void {
  const transforms = readTransforms();
  model.update({ ...model.toRig(), joints: chain(transforms) });

  const tables = document.querySelectorAll('table');
  for (const [i, { name, matrix }] of transforms.entries()) showMatrix(tables[i], name, matrix);
  const product = transforms.map(({ matrix }) => matrix).reduce(multiply);
  showMatrix(tables[3], transforms.map(({ name }) => name[0]).join(' × '), product);
}

function update(): void {
  placeEye();
  shade();
  transform();
}

form.addEventListener('input', update);
byId('restore').addEventListener('click', () => {
  form.reset();
  order = FIRST_ORDER;
  update();
});
for (const [i, button] of byId('matrices').querySelectorAll('button').entries()) {
  button.addEventListener('click', () => {
    order = order.toSpliced(i, 2, order[i + 1], order[i]);
    transform();
  });
}
onDrag(byId('view'), (right, up) => {
  // The sliders keep the eye within -1..1.
  field('eyeX').valueAsNumber += 2 * right;
  field('eyeY').valueAsNumber += 2 * up;
  placeEye();
});

update();
const crowd = await stage.addCrowd(model);
Object.assign(window, { stage, crowd }); // To try things in the console.
