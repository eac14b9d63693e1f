// The environment that PBR has until another is set: a daylit studio, with a pale ceiling, a warm floor and three lamps.
import type { Rgb } from '../color.ts';
import type { Environment } from './environment.ts';
import { prefilter } from './prefilter.ts';

// In linear light.
const CEILING: Rgb = [0.4, 0.44, 0.52];
const HORIZON: Rgb = [0.48, 0.47, 0.46];
const FLOOR: Rgb = [0.17, 0.155, 0.14];

/** Soft round lamps: the way to each, its radius in radians, and its light. The first stands where the key light does. */
const LAMPS: readonly { towards: readonly number[]; radius: number; light: Rgb }[] = [
  { towards: [0.45, 0.67, 0.59], radius: 0.36, light: [3.2, 3.05, 2.8] },
  { towards: [-0.88, 0.3, 0.37], radius: 0.42, light: [1.2, 1.3, 1.5] },
  { towards: [-0.2, 0.45, -0.87], radius: 0.3, light: [3, 3.1, 3.3] },
];

function smoothstep(from: number, to: number, value: number): number {
  const share = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return share * share * (3 - 2 * share);
}

export function createBuiltInEnvironment(): Environment {
  return prefilter(64, (sum, x, y, z) => {
    const [far, farness] = y > 0 ? [CEILING, smoothstep(0, 0.7, y)] : [FLOOR, smoothstep(0, 0.14, -y)];
    for (let channel = 0; channel < 3; channel++)
      sum[channel] += HORIZON[channel] + farness * (far[channel] - HORIZON[channel]);
    for (const { towards, radius, light } of LAMPS) {
      const cosine = x * towards[0] + y * towards[1] + z * towards[2];
      const glow = smoothstep(Math.cos(1.25 * radius), Math.cos(0.7 * radius), cosine);
      for (let channel = 0; channel < 3; channel++) sum[channel] += glow * light[channel];
    }
  });
}
