import {
  checkArray,
  checkChoice,
  checkDirection,
  checkFields,
  checkNumber,
  checkPositive,
  refuse,
} from '../../rig/check/check-value.ts';
import type { Color } from '../../view/color.ts';
import { type Lighting, MAX_LIGHTS } from '../../view/lighting.ts';
import { toVec3 } from './arguments.ts';
import { toRgb } from './colors.ts';

/** Checks a caller's lights, and gives a copy with their colours as numbers. */
export function toLighting(lighting: Lighting<Color>): Lighting {
  checkFields(lighting, 'lighting', ['ambient', 'lights']);
  checkArray(lighting.lights, 'lights');
  if (lighting.lights.length > MAX_LIGHTS)
    refuse('lights.length', `at most ${MAX_LIGHTS}`, lighting.lights.length);
  const lights = lighting.lights.map((light, index): Lighting['lights'][number] => {
    const place = `lights[${index}]`;
    checkFields(light, place, ['type', 'color', 'intensity', 'direction', 'position', 'range']);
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
