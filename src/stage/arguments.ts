// Checks of what callers pass. They run on the page, so that a mistake throws where it was made.
import type { Camera } from '../rig/camera.ts';
import { checkPositive } from '../rig/check-call.ts';
import {
  checkArray,
  checkChoice,
  checkDirection,
  checkNumber,
  checkNumbers,
  checkObject,
  isFloat,
  refuse,
} from '../rig/check-value.ts';
import type { Color } from '../rig/color.ts';
import { type Lighting, MAX_LIGHTS } from '../rig/lighting.ts';
import type { Vec3 } from '../rig/rig.ts';
import { toRgb } from './colors.ts';

const EXPONENT = 0x7f800000;
const EXPONENT_STEP = 0x00800000;

export function checkCount(value: number, place: string): void {
  if (!Number.isInteger(value) || value < 0) refuse(place, 'a whole number, 0 or more', value);
}

/** How many members `values` cover. They must be `size` for each of at most `most`. */
export function countIn(values: ArrayLike<unknown>, place: string, size: number, most: number): number {
  if (!Array.isArray(values) && !ArrayBuffer.isView(values))
    refuse(place, 'an array or a typed array', values);
  if (values.length % size !== 0 || values.length > size * most) {
    refuse(`${place}.length`, `${size} for each of at most ${most} members`, values.length);
  }
  return values.length / size;
}

/** Only NaN and the infinities have every bit of the exponent set, so only they carry into the sign. */
function allFinite({ buffer, byteOffset, length }: Float32Array): boolean {
  const words = new Int32Array(buffer, byteOffset, length);
  let carries = 0;
  let i = 0;
  for (; i + 4 <= length; i += 4) {
    carries |=
      ((words[i] & EXPONENT) + EXPONENT_STEP) |
      ((words[i + 1] & EXPONENT) + EXPONENT_STEP) |
      ((words[i + 2] & EXPONENT) + EXPONENT_STEP) |
      ((words[i + 3] & EXPONENT) + EXPONENT_STEP);
  }
  for (; i < length; i++) carries |= (words[i] & EXPONENT) + EXPONENT_STEP;
  return carries >= 0;
}

/** Copies finite numbers into `floats`, which is as long. */
export function copyFloats(values: ArrayLike<unknown>, place: string, floats: Float32Array): Float32Array {
  if (ArrayBuffer.isView(values) && typeof values[0] === 'number') {
    floats.set(values as ArrayLike<number>);
    if (allFinite(floats)) return floats;
  }
  for (let i = 0; i < floats.length; i++) {
    const value: unknown = values[i];
    if (typeof value !== 'boolean' && !isFloat(value)) refuse(`${place}[${i}]`, 'a finite number', value);
    floats[i] = Number(value);
  }
  return floats;
}

export function checkPoint(x: number, y: number): void {
  checkNumber(x, 'x');
  checkNumber(y, 'y');
}

export function toVec3(point: ArrayLike<number>, place: string): Vec3 {
  const values = ArrayBuffer.isView(point) ? Array.from(point) : (point as number[]);
  checkNumbers(values, place, 3);
  return [values[0], values[1], values[2]];
}

export function toLighting(lighting: Lighting<Color>): Lighting {
  checkObject(lighting, 'lighting');
  checkArray(lighting.lights, 'lights');
  if (lighting.lights.length > MAX_LIGHTS)
    refuse('lights.length', `at most ${MAX_LIGHTS}`, lighting.lights.length);
  const lights = lighting.lights.map((light, index): Lighting['lights'][number] => {
    const place = `lights[${index}]`;
    checkObject(light, place);
    checkChoice(light.type, `${place}.type`, ['directional', 'point']);
    checkNumber(light.intensity ?? 1, `${place}.intensity`, 0);
    const glow = { color: toRgb(light.color ?? 'white', `${place}.color`), intensity: light.intensity };
    if (light.type === 'point') {
      checkPositive(light.range ?? 1, `${place}.range`);
      return {
        ...glow,
        type: 'point',
        position: toVec3(light.position, `${place}.position`),
        range: light.range,
      };
    }
    const direction = toVec3(light.direction, `${place}.direction`);
    checkDirection(direction, `${place}.direction`, 3);
    return { ...glow, type: 'directional', direction };
  });
  return { ambient: toRgb(lighting.ambient, 'ambient'), lights };
}

/** The clipping planes that a caller has fixed. The others follow the scene. */
export type Clipping = Partial<Pick<Camera, 'near' | 'far'>>;

/** The fields that are given or fixed, each checked, and checked against those of `current` that stay. */
export function toCameraChanges(given: Partial<Camera>, current: Camera, fixed: Clipping): Partial<Camera> {
  checkObject(given, 'the camera');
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
