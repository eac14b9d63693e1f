import { createJoint, createMaterial, createQuad, createStage, createTexture, loadPicture } from 'rigstage';
import postcard from '../art/postcard.jpg';
import { onDrag } from '../drag.ts';
import { backend, byId, showAndThrow, showFailure } from '../page.ts';
import { onArrowKeys } from './arrow-keys.ts';

const DISTANCE = 10;
const DEGREES_PER_SECOND = 90;
const RADIANS = Math.PI / 180;

const view = byId('view');
const stage = await createStage(view, { backend, background: '#0a1650', controls: false }).catch(
  showAndThrow,
);
stage.pause(); // Nothing moves by itself, so a frame is drawn only after a change.

let picture = await loadPicture(postcard);
const material = createMaterial({
  texture: createTexture(picture),
  unlit: true,
  twoSided: true,
  alpha: 'blend',
});
const model = await stage.addModel({
  name: 'Photo',
  joints: [createJoint('Photo', -1)],
  parts: [{ joint: 0, mesh: createQuad(), material }],
  clips: [],
});
const crowd = await stage.addCrowd(model);

/** Gives the unit quad the picture's shape, as large as fits two thirds of the view. */
function fitPicture(): void {
  const height = (2 / 3) * 2 * DISTANCE * Math.tan((stage.camera.fov / 2) * RADIANS);
  const width = height * Math.min(view.clientWidth / view.clientHeight || 1, 2);
  const size = Math.min(width / picture.width, height / picture.height);
  crowd.setAll({ scale: [size * picture.width, size * picture.height, 1] });
}

async function open(file: File | undefined): Promise<void> {
  if (!file) return;
  picture = await loadPicture(file);
  await model.setMaterial({ texture: createTexture(picture) });
  fitPicture();
  byId('name').textContent = picture.name;
  byId('failure').textContent = '';
}

let [azimuth, elevation] = [0, 0];

/** Takes the camera some degrees to the viewer's right, and up. It stops short of the poles. */
function orbit(right: number, up: number): void {
  azimuth += right - 360 * Math.round((azimuth + right) / 360);
  elevation = Math.min(Math.max(elevation + up, -89), 89);
  const [around, above] = [azimuth * RADIANS, elevation * RADIANS];
  const reach = DISTANCE * Math.cos(above);
  stage.setCamera({
    eye: [reach * Math.sin(around), DISTANCE * Math.sin(above), reach * Math.cos(around)],
    target: [0, 0, 0],
  });
  byId('angles').textContent = `Azimuth ${Math.round(azimuth)}°, elevation ${Math.round(elevation)}°`;
}

onArrowKeys((right, up) => orbit(DEGREES_PER_SECOND * right, DEGREES_PER_SECOND * up));
// The picture follows the pointer, so the camera goes the other way.
onDrag(view, (right, up) => orbit(-270 * right, -180 * up));
byId('face').addEventListener('click', () => orbit(-azimuth, -elevation));

const cull = byId<HTMLInputElement>('cull');
cull.addEventListener('change', () => model.setMaterial({ twoSided: !cull.checked }));

const chooser = byId<HTMLInputElement>('file');
byId('choose').addEventListener('click', () => chooser.click());
chooser.addEventListener('change', () => {
  open(chooser.files?.[0]).catch(showFailure);
  chooser.value = '';
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files[0]).catch(showFailure);
});

new ResizeObserver(fitPicture).observe(view);
fitPicture();
orbit(0, 0);
byId('name').textContent = 'A postcard on an unlit quad';
Object.assign(window, { stage }); // To try things in the console.
