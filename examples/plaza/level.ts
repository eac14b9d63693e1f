// The level and its lights. There is nothing of Rigstage's here.
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  DirectionalLight,
  Fog,
  HemisphereLight,
  LatheGeometry,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PointLight,
  RingGeometry,
  Scene,
  SphereGeometry,
  Vector2,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** Metres from the fountain: the inner and outer edges of where people walk, and the colonnade. */
export const [INNER, OUTER] = [4.5, 16];
const COLONNADE = 18;
const [COLUMNS, COLUMN_HEIGHT] = [28, 4.6];
const HAZE = new Color('#e9a98c');

const matte = (color: string): Material => new MeshLambertMaterial({ color, flatShading: true });

/** A profile of radius and height, turned about Y. */
function lathe(sides: number, ...profile: [number, number][]): BufferGeometry {
  return new LatheGeometry(
    profile.map((point) => new Vector2(...point)),
    sides,
  );
}

/** Copies of a shape on a circle. `phase` is a share of the gap between two. */
function ring(count: number, radius: number, shape: BufferGeometry, phase = 0): BufferGeometry[] {
  const angle = (index: number): number => (2 * Math.PI * (index + phase)) / count;
  return Array.from({ length: count }, (_, index) =>
    shape.clone().translate(0, 0, radius).rotateY(angle(index)),
  );
}

const disc = (inner: number, outer: number, y = 0): BufferGeometry =>
  new RingGeometry(inner, outer, 56).rotateX(-Math.PI / 2).translate(0, y, 0);

function solid(material: Material, ...shapes: BufferGeometry[]): Mesh {
  return Object.assign(new Mesh(mergeGeometries(shapes), material), {
    castShadow: true,
    receiveShadow: true,
  });
}

function createGround(): Mesh[] {
  const bands = (...edges: [number, number][]): BufferGeometry[] => edges.map((edge) => disc(...edge));
  return [
    solid(matte('#d8c3a5'), ...bands([0, 4], [4.4, 10], [10.4, 16.4])),
    solid(matte('#b0714f'), ...bands([4, 4.4], [10, 10.4], [16.4, 19.5])),
    solid(matte('#6f9450'), disc(19.5, 200)),
  ].map((mesh) => Object.assign(mesh, { castShadow: false }));
}

function createStonework(): Mesh {
  const top = COLUMN_HEIGHT;
  const column = lathe(
    8,
    [0.55, 0],
    [0.55, 0.3],
    [0.36, 0.4],
    [0.3, top - 0.35],
    [0.55, top - 0.15],
    [0.55, top],
  );
  const beam = new BoxGeometry(2 * (COLONNADE + 0.5) * Math.tan(Math.PI / COLUMNS), 0.6, 1).translate(
    0,
    top + 0.3,
    0,
  );
  // The side towards the camera is left open.
  const farSide = (shapes: BufferGeometry[], more: number): BufferGeometry[] => shapes.slice(6, 22 + more);
  return solid(
    matte('#f3e7d3'),
    lathe(12, [3.3, 0], [3.2, 0.7], [2.8, 0.7], [2.8, 0]),
    lathe(12, [0.7, 0], [0.35, 1.6], [1.6, 2.2], [1.4, 2.2], [0.3, 2], [0.18, 3.3], [0.7, 3.7], [0, 3.6]),
    ...farSide(ring(COLUMNS, COLONNADE, column), 1),
    ...farSide(ring(COLUMNS, COLONNADE, beam, 0.5), 0),
  );
}

function createTrees(): Mesh[] {
  const grove = (shape: BufferGeometry): BufferGeometry[] => [
    ...ring(22, 24, shape, 0.3).slice(4, 18),
    ...ring(17, 25, shape)
      .map((tree) => tree.scale(1.35, 1.35, 1.35))
      .slice(3, 15),
  ];
  return [
    solid(matte('#5d4330'), ...grove(new CylinderGeometry(0.2, 0.3, 2, 5).translate(0, 1, 0))),
    solid(matte('#3f7350'), ...grove(new ConeGeometry(1.5, 7.5, 7).translate(0, 5, 0))),
  ];
}

function createLantern(): [Mesh, PointLight] {
  const globe = new Mesh(new SphereGeometry(0.45, 16, 8), new MeshBasicMaterial({ color: '#fff1c2' }));
  const light = new PointLight('#ffb866', 60);
  for (const object of [globe, light]) object.position.y = 4.3;
  return [globe, light];
}

export function createLevel(): { scene: Scene; sun: DirectionalLight } {
  const sun = new DirectionalLight('#ffd9b0', 3);
  sun.position.set(-30, 24, 14);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.04;
  Object.assign(sun.shadow.camera, { left: -30, right: 30, top: 22, bottom: -18, far: 90 });

  const scene = Object.assign(new Scene(), { background: HAZE, fog: new Fog(HAZE, 35, 95) });
  scene.add(sun, new HemisphereLight('#a9b8ff', '#a87c62', 1.3), ...createLantern());
  scene.add(...createGround(), createStonework(), ...createTrees());
  scene.add(solid(matte('#3f9fc4'), disc(0, 2.9, 0.5), disc(0, 1.4, 2.16)));
  return { scene, sun };
}
