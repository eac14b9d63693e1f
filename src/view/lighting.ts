import type { Vec3 } from '../rig/rig.ts';
import type { Rgb } from './color.ts';

export const MAX_LIGHTS = 8;

interface LightEmission<Color> {
  /** White unless given. */
  readonly color?: Color;
  /** Multiplies the colour, in linear light. 1 unless given. */
  readonly intensity?: number;
}

export interface DirectionalLight<Color> extends LightEmission<Color> {
  readonly type: 'directional';
  /** The way that the light travels. */
  readonly direction: Vec3;
}

export interface PointLight<Color> extends LightEmission<Color> {
  readonly type: 'point';
  readonly position: Vec3;
  /** The light fades to nothing at this distance, as (1 - (distance / range)²)². Without it, it does not fade. */
  readonly range?: number;
}

export interface Lighting<Color = Rgb> {
  readonly ambient: Color;
  readonly lights: readonly (DirectionalLight<Color> | PointLight<Color>)[];
}

/** From the upper front right. */
export const KEY_LIGHT: DirectionalLight<Rgb> = {
  type: 'directional',
  direction: [-0.5, -0.75, -0.65],
  intensity: 0.8,
};

/** The key light, and a weak cool fill that shapes the other side. */
export const DEFAULT_LIGHTING: Lighting = {
  ambient: [0.58, 0.58, 0.6],
  lights: [
    KEY_LIGHT,
    { type: 'directional', direction: [0.7, -0.15, 0.5], color: [0.85, 0.92, 1], intensity: 0.3 },
  ],
};
