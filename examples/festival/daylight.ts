import type { Stage } from 'rigstage';
import { createSky, HAZE } from './art/sky.ts';

export const SUN = {
  type: 'directional',
  direction: [-0.85, -0.62, -0.15],
  color: '#ffe6bd',
  intensity: 1.15,
} as const;
/** Light off walls and roads, which keeps shadows from being as blue as the sky. */
export const BOUNCE = '#7d6250';
export const FOG = { near: 250, far: 1900, color: HAZE };

export async function addDaylight(stage: Stage): Promise<void> {
  stage.setLights({ ambient: BOUNCE, lights: [SUN] });
  stage.setFog(FOG);
  await stage.setEnvironment(createSky(), { background: true });
}
