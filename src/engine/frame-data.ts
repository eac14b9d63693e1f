import structs from '../../shaders/engine/frame.wgsl?layout';
import type { Vec3 } from '../rig/rig.ts';
import { type Camera, cameraAxes, spread, viewProjection } from '../view/camera.ts';

/** Where each field of `Frame` starts, in 32-bit words. */
export const FRAME = structs.Frame.offsets;
export const FRAME_BYTES = 4 * structs.Frame.words;

/** Each plane is `w · last row + sign · row` of the matrix: left, right, bottom, top, near, far. */
const PLANES = [
  [0, 1, 1],
  [0, -1, 1],
  [1, 1, 1],
  [1, -1, 1],
  [2, 1, 0],
  [2, -1, 1],
] as const;

/** A view, as the uniform block that a frame uploads. The engine sets its time; any other change takes a new one. */
export class FrameData {
  readonly floats = new Float32Array(FRAME_BYTES / 4);
  readonly #integers = new Int32Array(this.floats.buffer);

  /** Whether this is the view of the light that casts shadows. */
  get isCasting(): boolean {
    return this.floats[FRAME.levelScale] < 1;
  }

  get forward(): Vec3 {
    const [x, y, z] = this.floats.subarray(FRAME.forward);
    return [x, y, z];
  }

  constructor(levelScale = 1) {
    this.floats[FRAME.levelScale] = levelScale;
  }

  setTime(time: number): void {
    this.#integers[FRAME.second] = Math.floor(time);
    this.floats[FRAME.fraction] = time - Math.floor(time);
  }

  setView(camera: Camera, aspect: number, size: readonly [width: number, height: number]): void {
    const { floats } = this;
    const matrix = viewProjection(camera, aspect);
    floats.set(matrix, FRAME.viewProjection);
    PLANES.forEach(([row, sign, w], index) => {
      const plane = [0, 4, 8, 12].map((column) => w * matrix[column + 3] + sign * matrix[column + row]);
      const length = Math.hypot(plane[0], plane[1], plane[2]);
      floats.set(
        plane.map((term) => term / length),
        FRAME.planes + 4 * index,
      );
    });
    floats.set(camera.eye, FRAME.eye);
    floats.set(cameraAxes(camera).forward, FRAME.forward);
    floats[FRAME.perspective] = Number(camera.projection === 'perspective');
    floats[FRAME.focalLength] =
      size[1] / (camera.projection === 'perspective' ? spread(camera) : camera.height);
    floats.set(size, FRAME.size);
  }
}
