import type { Dimensions } from '../engine/resizable.ts';
import { Scene } from '../engine/scene/scene.ts';
import { CameraController } from '../view/camera-controller.ts';
import type { Rgba } from '../view/color.ts';
import { DEFAULT_LIGHTING, KEY_LIGHT, type Lighting } from '../view/lighting.ts';
import type { Scenery } from '../view/scenery.ts';

const KEY_ONLY: Lighting = { ambient: [0, 0, 0], lights: [KEY_LIGHT] };
const NO_LIGHTS: Lighting = { ...KEY_ONLY, lights: [] };

/** The engine's scene, with what it takes to make a picture of it. */
export class RenderScene extends Scene {
  readonly viewpoint = new CameraController();
  /** From `setLights`. */
  chosenLighting: Lighting | undefined;
  scenery: Scenery = { shadows: false };
  /** Premultiplied. */
  background: Rgba = [0, 0, 0, 1];
  /** Bytes of GPU memory that impostors may take. */
  impostorBudget = 0;
  /** Of the view, in the canvas's pixels. */
  size: Dimensions = [1, 1];

  /** Until lights are chosen, an environment stands in for the ambient and fill lights. One from a file has its own key light too, but shadows need ours. */
  get lighting(): Lighting {
    const { shading, environment, shadows } = this.scenery;
    if (this.chosenLighting) return this.chosenLighting;
    if (environment) return shadows ? KEY_ONLY : NO_LIGHTS;
    return shading === 'pbr' ? KEY_ONLY : DEFAULT_LIGHTING;
  }

  resize([width, height]: Dimensions): void {
    this.fit();
    this.size = [Math.max(width, 1), Math.max(height, 1)];
    this.viewpoint.setAspect(this.size[0] / this.size[1]);
  }

  protected override boundsChanged(haveCrowdsChanged: boolean): void {
    this.viewpoint.setScene(this.bounds);
    if (haveCrowdsChanged) this.viewpoint.reframe();
  }
}
