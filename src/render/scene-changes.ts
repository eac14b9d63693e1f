import type { CrowdEvents } from '../engine/members/crowd-events.ts';
import { type Shadowing, writeShadowing } from '../engine/members/placement/shadowing.ts';
import type { Dimensions } from '../engine/resizable.ts';
import { CrowdChanges } from '../engine/scene/crowd-changes.ts';
import type { Camera } from '../view/camera.ts';
import type { CameraController, Turn } from '../view/camera-controller.ts';
import type { Rgba } from '../view/color.ts';
import type { Lighting } from '../view/lighting.ts';
import type { Gesture } from '../view/orbit.ts';
import type { Scenery } from '../view/scenery.ts';
import type { RenderScene } from './render-scene.ts';

/** A method of `SceneChanges`, and its arguments. */
export type Change = {
  [Name in keyof SceneChanges]: [Name, ...Parameters<SceneChanges[Name]>];
}[keyof SceneChanges];

/** What a page changes without waiting. A task's changes arrive together, so no frame shows only some of them. */
export class SceneChanges extends CrowdChanges {
  readonly #scene: RenderScene;

  constructor(scene: RenderScene, events: CrowdEvents, edits: Float32Array) {
    super(scene, events, edits);
    this.#scene = scene;
  }

  get #viewpoint(): CameraController {
    this.#scene.fit();
    return this.#scene.viewpoint;
  }

  setCamera(changes: Partial<Camera>): void {
    this.#viewpoint.set(changes);
  }

  frame(): void {
    for (const crowd of this.#scene.crowds.values()) crowd.measure();
    this.#scene.edited();
    this.#viewpoint.reframe(true);
  }

  applyGesture(gesture: Gesture): void {
    this.#viewpoint.applyGesture(gesture);
  }

  holdKeys(turn: Turn, heldFor: number): void {
    this.#viewpoint.holdKeys(turn, heldFor);
  }

  resize(size: Dimensions): void {
    this.#scene.resize(size);
  }

  setLights(lighting: Lighting): void {
    this.#scene.chosenLighting = lighting;
    this.#scene.edited();
  }

  setScenery(background: Rgba, scenery: Partial<Scenery>): void {
    this.#scene.background = background;
    this.#scene.scenery = { ...this.#scene.scenery, ...scenery };
    this.#scene.edited();
  }

  setShadowing(id: number, shadows: Shadowing): void {
    const crowd = this.#scene.crowds.get(id);
    if (!crowd) return;
    crowd.shadows = shadows;
    writeShadowing(crowd.placement, shadows, 0);
    this.#scene.layoutChanged();
  }

  setShadows(shadows: boolean): void {
    this.#scene.scenery = { ...this.#scene.scenery, shadows };
    this.#scene.edited();
  }
}
