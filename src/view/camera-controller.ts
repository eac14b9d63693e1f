import { sizeOf } from '../rig/bounds/box.ts';
import type { Bounds } from '../rig/rig.ts';
import { type Camera, changeCamera, DEFAULT_CAMERA } from './camera.ts';
import { type Clipped, fitClipping, frameBounds } from './framing.ts';
import type { Gesture } from './orbit.ts';

const DEGREES_A_SECOND = 180;

/** Which way the held arrow keys orbit: -1, 0 or 1, to the right and up. */
export type Turn = readonly [right: number, up: number];

/** The boxes around the crowds. */
export interface SceneSize extends Clipped {
  /** Around the visible members. */
  readonly shown: Bounds;
  /** What framing shows: hidden members too. */
  readonly framed: Bounds;
}

/** Holds the camera. It frames the scene automatically until the program or the viewer moves it. */
export class CameraController {
  /** Counts the calls of `set`. */
  changes = 0;
  #camera = DEFAULT_CAMERA;
  #framing = true;
  #clipping: Partial<Camera> = {};
  #scene: SceneSize | undefined;
  #aspect = 1;
  #moves!: typeof import('./orbit.ts');
  #fitted: Camera | undefined;
  #keys = { turn: [0, 0] as Turn, since: 0, applied: 0 };
  /** Where the held keys took the camera over, and when. Turning back from a pole would not retrace their way. */
  #turnedFrom: readonly [camera: Camera, seconds: number] | undefined;

  /** The same object for as long as nothing changes. */
  get camera(): Camera {
    const { target } = this.#camera;
    this.#fitted ??= fitClipping(
      this.#camera,
      this.#scene ?? { conservative: { min: target, max: target }, figure: 1, largestFigure: 1 },
      this.#clipping,
    );
    return this.#fitted;
  }

  get turning(): boolean {
    return this.#keys.turn[0] !== 0 || this.#keys.turn[1] !== 0;
  }

  set(changes: Partial<Camera>): void {
    this.changes++;
    this.#clipping = { near: changes.near ?? this.#clipping.near, far: changes.far ?? this.#clipping.far };
    this.#move(changeCamera(this.#camera, changes));
    if (changes.eye || changes.target || changes.height) this.#framing = false;
    this.reframe();
  }

  setAspect(aspect: number): void {
    this.#aspect = aspect;
    this.reframe();
  }

  setScene(scene: SceneSize | undefined): void {
    this.#scene = scene;
    this.#fitted = undefined;
  }

  /** Frames the scene, unless someone has taken the camera over. `force` takes it back. */
  reframe(force = false): void {
    this.#framing ||= force;
    if (force) this.#clipping = {};
    if (this.#framing && this.#scene) this.#move(frameBounds(this.#camera, this.#scene.framed, this.#aspect));
  }

  /** Must resolve before the viewer's first gesture or key. */
  async loadMoves(): Promise<void> {
    this.#moves ??= await import('./orbit.ts');
  }

  applyGesture(gesture: Gesture): void {
    this.#framing = false;
    this.#move(
      this.#moves.applyGesture(
        this.#camera,
        gesture,
        (this.#scene && Math.hypot(...sizeOf(this.#scene.shown))) || 1,
      ),
    );
  }

  /** The keys have changed, after being as they were for `heldFor` seconds by the page's own events. */
  holdKeys(turn: Turn, heldFor: number): void {
    this.#turnUntil(heldFor);
    this.#keys = { turn, since: performance.now(), applied: 0 };
    this.#turnedFrom = undefined;
  }

  /** Follows the held keys up to `now`, in milliseconds of `performance.now()`. */
  advance(now: number): void {
    this.#turnUntil(Math.max(this.#keys.applied, (now - this.#keys.since) / 1000));
  }

  #turnUntil(seconds: number): void {
    if (!this.turning) return;
    const { turn, applied } = this.#keys;
    const [camera, since] = this.#turnedFrom ?? [this.#camera, applied];
    const degrees = DEGREES_A_SECOND * (seconds - since);
    this.#keys.applied = seconds;
    this.#framing = false;
    this.#move(this.#moves.orbit(camera, turn[0] * degrees, turn[1] * degrees));
    this.#turnedFrom = [camera, since];
  }

  #move(camera: Camera): void {
    this.#camera = camera;
    this.#fitted = this.#turnedFrom = undefined;
  }
}
