import { NeutralToneMapping, PerspectiveCamera, Raycaster, Timer, Vector2, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { backend, byId, query, showAndThrow } from '../page.ts';
import { createLevel } from './level.ts';
import { Walkers } from './walkers.ts';

/** CSS pixels that a pointer may move, and still click. */
const SLOP = 5;

const [view, pause] = [byId('view'), byId<HTMLInputElement>('pause')];
pause.checked = matchMedia('(prefers-reduced-motion: reduce)').matches;

const renderer =
  backend === 'webgpu'
    ? await new (await import('three/webgpu')).WebGPURenderer({ antialias: true }).init()
    : new WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
renderer.toneMapping = NeutralToneMapping;
renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
view.append(renderer.domElement);

const { scene, sun } = createLevel();
const walkers = await Walkers.create(renderer, Number(query.get('count') ?? 320)).catch(showAndThrow);
const { crowd } = walkers;
scene.add(crowd);
byId('stats').textContent = `${crowd.count} villagers`;

const camera = new PerspectiveCamera(42, 1, 0.5, 250);
camera.position.set(3, 10, 27);
const controls = Object.assign(new OrbitControls(camera, renderer.domElement), {
  maxPolarAngle: 1.5,
  minDistance: 6,
  maxDistance: 50,
});
controls.target.set(0, 1.5, 0);
controls.update();

/** While it is paused, a frame is drawn only after a change. */
let hasChanged = true;
const redraw = (): void => {
  hasChanged = true;
};
controls.addEventListener('change', redraw);

function fitView(): void {
  renderer.setSize(view.clientWidth, view.clientHeight);
  camera.aspect = view.clientWidth / view.clientHeight;
  camera.updateProjectionMatrix();
  redraw();
}
fitView();
new ResizeObserver(fitView).observe(view);

byId('shadows').onchange = () => {
  sun.castShadow = !sun.castShadow;
  redraw();
};

const pressed = new Vector2();
view.addEventListener('pointerdown', ({ offsetX, offsetY }) => pressed.set(offsetX, offsetY));
view.addEventListener('pointerup', async ({ offsetX, offsetY }) => {
  if (Math.hypot(offsetX - pressed.x, offsetY - pressed.y) > SLOP) return;
  const raycaster = new Raycaster();
  const point = new Vector2((2 * offsetX) / view.clientWidth - 1, 1 - (2 * offsetY) / view.clientHeight);
  raycaster.setFromCamera(point, camera);
  // The whole scene is tested, so a column hides whoever is behind it.
  const [hit] = raycaster.intersectObject(scene);
  if (hit?.object !== crowd || hit.instanceId === undefined) return;
  const isWaving = await walkers.toggle(hit.instanceId, camera.position);
  byId('picked').textContent = `Villager ${hit.instanceId} ${isWaving ? 'waves' : 'walks on'}.`;
  redraw();
});

const timer = new Timer();
renderer.setAnimationLoop(() => {
  timer.update();
  if (!pause.checked) crowd.update(timer.getDelta());
  else if (!hasChanged) return;
  hasChanged = false;
  renderer.render(scene, camera);
});

Object.assign(window, { crowd, camera });
