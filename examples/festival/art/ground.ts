import { createTexture, loadPicture, type Rig, type Vec3 } from 'rigstage';
import {
  BLOCK,
  CELL,
  coast,
  DANCE,
  heightAt,
  LINES,
  onGround,
  polar,
  REACH,
  ROAD_WIDTH,
  ROADS,
  SQUARE,
  smoothstep,
  TOWN,
} from '../map.ts';
import { createRandom, oneOf } from './random.ts';
import { RADIANS, rgb, sheet, toMesh, toRig, toSmoothMesh } from './shapes.ts';

const PIXELS = 2048;
const [SAND, GRASS, HIGH_GRASS] = [0xf2dfae, 0x6aa748, 0xa9c456].map(rgb);
/** Metres from the shore, and the water's colour there. */
const DEPTHS = [
  [-8, 0xffffff],
  [0.6, 0xf4fffb],
  [2, 0x8fe3d0],
  [16, 0x3cc0c4],
  [70, 0x1b84b8],
  [2500, 0x1b74b0],
];

type Pen = OffscreenCanvasRenderingContext2D;

function paintGrass(pen: Pen): void {
  const patches = LINES.flatMap((z) =>
    LINES.flatMap((x) => {
      const height = heightAt(x, z);
      const dry = smoothstep(0, 30, height + 6 * Math.sin(x / 9 + 2 * Math.sin(z / 13)));
      const green = smoothstep(2.1, 2.8, height);
      const color = SAND.map(
        (sand, i) => sand + green * (GRASS[i] + dry * (HIGH_GRASS[i] - GRASS[i]) - sand),
      );
      return [...color.map((channel) => 255 * channel), 255];
    }),
  );
  const small = new OffscreenCanvas(LINES.length, LINES.length);
  small.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(patches), LINES.length), 0, 0);
  pen.drawImage(small, -REACH - CELL / 2, -REACH - CELL / 2, 2 * REACH + CELL, 2 * REACH + CELL);
}

function stroke(pen: Pen, color: string, width: number, trace: () => void): void {
  Object.assign(pen, { strokeStyle: color, lineWidth: width, lineJoin: 'round' });
  pen.beginPath();
  trace();
  pen.stroke();
}

/** Strips of wheat, lavender and greens, between one guild's road and the next. */
function paintFields(pen: Pen): void {
  const random = createRandom(3);
  for (let bearing = BLOCK; bearing < 360; bearing += 2 * BLOCK) {
    for (let radius = TOWN + 8; radius < coast(bearing) - 30; radius += 12) {
      const color = oneOf(['#e5c454', '#a48ad4', '#4d9440', '#d9a441', '#c4d164'], random);
      const [middle, half] = [(90 - bearing) * RADIANS, random(8, 13) * RADIANS];
      for (let row = 0; row < 6; row++)
        stroke(pen, color, 1.3, () => pen.arc(0, 0, radius + 1.7 * row, middle - half, middle + half));
    }
  }
}

function paintStreets(pen: Pen): void {
  for (const [color, verge] of [
    ['#b9b76a', 3],
    ['#e3cb9a', 1],
  ] as const) {
    for (const road of ROADS) {
      stroke(pen, color, ROAD_WIDTH + verge, () => {
        for (const point of road) pen.lineTo(...point);
        pen.closePath();
      });
    }
  }
  const random = createRandom(4);
  for (let radius = 0.75; radius < TOWN; radius += 1.5) {
    const stones = Math.round(3 * radius);
    const hue = [DANCE, SQUARE, 3].some((band) => Math.abs(radius - band) < 1) ? '20 45%' : '38 36%';
    for (let stone = 0; stone < stones; stone++) {
      const [from, to] = [stone, stone + 1].map((edge) => (2 * Math.PI * edge) / stones + radius);
      stroke(pen, `hsl(${hue} ${random(69, 77)}%)`, 1.6, () =>
        pen.arc(0, 0, radius, from, to + 0.1 / radius),
      );
    }
  }
}

async function paintLand(): Promise<Blob> {
  const canvas = new OffscreenCanvas(PIXELS, PIXELS);
  // That hint keeps the canvas off the GPU, which is slow to draw thousands of small arcs and read them back.
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as Pen;
  pen.translate(PIXELS / 2, PIXELS / 2);
  pen.scale(PIXELS / (2 * REACH), PIXELS / (2 * REACH));
  for (const paint of [paintGrass, paintFields, paintStreets]) paint(pen);
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.95 });
}

export async function createLand(): Promise<Rig> {
  const { points, triangles } = sheet(LINES.toReversed().map((z) => LINES.map((x) => onGround([x, z]))));
  const isDry = (_: number, corner: number): boolean =>
    [0, 1, 2].some((i) => points[triangles[corner - (corner % 3) + i]][1] > 0);
  const uvs = points.flatMap(([x, , z]) => [x, z].map((metres) => 0.5 + metres / (2 * REACH)));
  const mesh = {
    ...toSmoothMesh({ points, triangles: triangles.filter(isDry) }),
    uvs: [new Float32Array(uvs)],
  };
  return toRig('Land', mesh, { texture: createTexture(await loadPicture(await paintLand())) });
}

export function createSea(): Rig {
  const bearings = Array.from({ length: 180 }, (_, step) => -2 * step);
  const rings = DEPTHS.map(([out]) =>
    bearings.map((bearing): Vec3 => {
      const [x, z] = polar(coast(bearing) + out, bearing);
      return [x, 0, z];
    }),
  );
  const colors = DEPTHS.flatMap(([, hex]) => bearings.map(() => rgb(hex)));
  return toRig('Sea', toMesh({ ...sheet(rings, true), colors }), { unlit: true });
}
