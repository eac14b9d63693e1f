import { checkChoice, checkFields, checkNumber, refuse } from '../../rig/check/check-value.ts';
import type { Color, Rgba } from '../../view/color.ts';
import { type Floor, type Fog, type Scenery, SHADINGS, type Shading } from '../../view/scenery.ts';
import { toRgba } from './colors.ts';

export interface FogOptions {
  /** By default the background's. */
  readonly color?: Color;
  /** The distances from the eye at which fog begins, and at which it hides everything. */
  readonly near: number;
  readonly far: number;
}

export interface FloorOptions {
  /** By default a little greyer than the background. A transparent floor still shows its shadows and lines. */
  readonly color?: Color;
  /** Its y. 0 by default. */
  readonly height?: number;
  /** Units between lines. By default 0, for none. */
  readonly grid?: number;
}

/** The background and scenery as the program has set them. A colour that was left out follows the background. */
export interface SceneryOptions extends Pick<Scenery, 'shading' | 'exposure'> {
  readonly background: Rgba;
  readonly fog?: Fog;
  readonly floor?: Omit<Floor, 'color'> & { readonly color?: Rgba };
}

const optionalColor = (color: Color | undefined): Rgba | undefined =>
  color === undefined ? undefined : toRgba(color, 'color');

export function toShadows(shadows: boolean): boolean {
  checkChoice(shadows, 'shadows', [true, false]);
  return shadows;
}

export const toShading = (shading: Shading): Shading => checkChoice(shading, 'shading', SHADINGS);
export const toExposure = (exposure: number): number => checkNumber(exposure, 'exposure', 0);

export function toFog(fog: FogOptions | null): SceneryOptions['fog'] {
  if (fog === null) return undefined;
  checkFields(fog, 'fog', ['color', 'near', 'far']);
  const { near, far } = fog;
  checkNumber(near, 'near', 0);
  checkNumber(far, 'far');
  if (Math.fround(far) <= Math.fround(near)) refuse('far', `beyond near (${near})`, far);
  return { color: optionalColor(fog.color), near, far };
}

export function toFloor(floor: FloorOptions | null): SceneryOptions['floor'] {
  if (floor === null) return undefined;
  checkFields(floor, 'floor', ['color', 'height', 'grid']);
  const { height = 0, grid = 0 } = floor;
  checkNumber(height, 'height');
  checkNumber(grid, 'grid', 0);
  return { color: optionalColor(floor.color), height, grid };
}

/** What the host takes: a premultiplied background, and a floor with its colour. */
export function resolveScenery({
  background,
  fog,
  floor,
  ...rest
}: SceneryOptions): [Rgba, Partial<Scenery>] {
  const [red, green, blue, alpha] = background;
  const greyer = (channel: number): number => 0.5 + 0.65 * alpha * (channel - 0.5);
  return [
    [red * alpha, green * alpha, blue * alpha, alpha],
    {
      ...rest,
      fog,
      floor: floor && { ...floor, color: floor.color ?? [greyer(red), greyer(green), greyer(blue), 1] },
    },
  ];
}
