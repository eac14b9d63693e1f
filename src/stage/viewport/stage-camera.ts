import { checkChoice, checkFields, checkNumber, checkPositive, refuse } from '../../rig/check/check-value.ts';
import { type Camera, changeCamera, DEFAULT_CAMERA } from '../../view/camera.ts';
import type { Connection } from '../connection/connection.ts';
import { toVec3 } from '../options/arguments.ts';

/** The clipping planes that a caller has fixed. The others follow the scene. */
type Clipping = Partial<Pick<Camera, 'near' | 'far'>>;

/** The fields that are given or fixed, each checked, and checked against those of `current` that stay. */
function toCameraChanges(given: Partial<Camera>, current: Camera, fixed: Clipping): Partial<Camera> {
  checkFields(given, 'the camera', Object.keys(DEFAULT_CAMERA));
  const { projection, fov, height, near = fixed.near, far = fixed.far } = given;
  const [eye, target] = (['eye', 'target'] as const).map((name) =>
    given[name] === undefined ? undefined : toVec3(given[name], name),
  );
  checkChoice(projection ?? current.projection, 'projection', ['perspective', 'orthographic']);
  if (fov !== undefined) checkNumber(fov, 'fov', 0.01, 179);
  if (height !== undefined) checkPositive(height, 'height');
  if (near !== undefined)
    ((projection ?? current.projection) === 'perspective' ? checkPositive : checkNumber)(near, 'near');
  if (far !== undefined) checkPositive(far, 'far');
  if (near !== undefined && far !== undefined && far <= near) refuse('far', `beyond near (${near})`, far);
  if ((eye ?? current.eye).every((value, axis) => value === (target ?? current.target)[axis])) {
    refuse('eye', 'somewhere other than the target', eye ?? current.eye);
  }
  const fields = Object.entries({ projection, eye, target, fov, height, near, far });
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** The page's copy of the camera, which the host owns. It follows calls at once, and the viewer within a frame. */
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

  /** Takes the host's camera, unless calls have changed it since. */
  receive(camera: Camera, changes: number): void {
    if (changes === this.#changes) this.current = camera;
  }
}
