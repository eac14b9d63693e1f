import { type Camera, changeCamera, DEFAULT_CAMERA } from '../rig/camera.ts';
import { type Clipping, toCameraChanges } from './arguments.ts';
import type { Connection } from './connection.ts';

/** The page's copy of the camera, which the worker owns. It follows calls at once, and the viewer within a frame. */
export class StageCamera {
  current = DEFAULT_CAMERA;
  readonly #connection: Connection;
  #clipping: Clipping = {};
  #changes = 0;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  set(camera: Partial<Camera>): void {
    const changes = toCameraChanges(camera, this.current, this.#clipping);
    this.#connection.post('setCamera', changes);
    this.current = changeCamera(this.current, changes);
    this.#clipping = { near: changes.near, far: changes.far };
    this.#changes++;
  }

  frame(): void {
    this.#connection.post('frame');
    this.#clipping = {};
  }

  /** Takes the worker's camera, unless calls have changed it since. */
  hear(camera: Camera, changes: number): void {
    if (changes === this.#changes) this.current = camera;
  }
}
