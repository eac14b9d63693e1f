import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest';
import { createStage } from '../../src/index.ts';
import { keepSpare, takeSpare } from './spare-stages.ts';

export const BACKENDS = ['webgpu', 'webgl2'];
export const HEADLIGHT = { type: 'directional', direction: [0, 0, -1] };

/** A paused stage at time 0 on black, with what tests ask of it. A test fails if the stage reports any error. */
class TestStage {
  element = document.createElement('div');
  errors = [];
  models = [];
  stage;

  /** A `shared` stage may have served an earlier suite. */
  async open({ size = [64, 64], background = 'black', ...options }, shared = false) {
    this.size = size;
    this.kind = {
      antialias: true,
      detail: 'full',
      rasterizer: options.detail === 'auto' ? 'auto' : 'hardware',
      ...options,
    };
    if (shared) Object.assign(this, takeSpare(this.kind, background));
    this.resize(...size);
    document.body.append(this.element);
    this.stage ??= await createStage(this.element, { ...this.kind, background });
    this.stopListening = this.stage.on('error', (error) => this.errors.push(error.message));
    expect(this.stage.backend).toBe(options.backend);
    await this.reset();
    return this;
  }

  resize(width, height) {
    this.element.style.cssText = `width: ${width}px; height: ${height}px`;
  }

  /** Looks down -Z without perspective at a square `height` units across, around the origin. */
  faceOn(height = 2) {
    this.stage.setCamera({ projection: 'orthographic', eye: [0, 0, 10], target: [0, 0, 0], height });
  }

  /** `rig` may be a URL. */
  async model(rig) {
    const model = await (typeof rig === 'string' ? this.stage.load(rig) : this.stage.addModel(rig));
    this.models.push(model);
    return model;
  }

  async add(rig, options) {
    return this.stage.addCrowd(await this.model(rig), options);
  }

  /** A face-on picture of a rig, by default under one white light from the eye. */
  async show(rig, { lights = [HEADLIGHT], ambient = 'black', ...options } = {}) {
    this.faceOn();
    this.stage.setLights({ ambient, lights });
    await this.add(rig, options);
    return this.stage.snapshot();
  }

  /** What the page has been given to show. A snapshot would draw again. */
  shown() {
    const canvas = this.element.querySelector('canvas');
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    context.drawImage(canvas, 0, 0);
    return context.getImageData(0, 0, canvas.width, canvas.height);
  }

  async pictureAt(time) {
    await this.stage.seek(time);
    return this.stage.snapshot();
  }

  async poseAt(crowd, time, member = 0) {
    // Not awaited, since calls keep their order: poses need not wait for a picture.
    const [, pose] = await Promise.all([this.stage.seek(time), crowd.readPose(member)]);
    return pose;
  }

  async reset() {
    await this.stage.settled();
    this.stage.pause();
    for (const model of this.models.splice(0)) model.dispose();
    this.resize(...this.size);
    this.stage.frame();
    await this.stage.seek(0);
    expect(this.errors.splice(0)).toEqual([]);
  }

  close() {
    this.stage?.dispose();
    this.element.remove();
  }
}

/** One stage for all the tests of a suite, emptied after each. Later suites get it next, unless a test has failed. */
export function useStage(options) {
  const view = new TestStage();
  let isSound = false;
  beforeAll(async () => {
    await view.open(options, true);
    isSound = true;
  });
  afterEach(async ({ task }) => {
    const hasPassed = isSound && task.result.state !== 'fail';
    isSound = false;
    await view.reset();
    isSound = hasPassed;
  });
  afterAll(() => {
    if (!isSound || view.stage.backend !== options.backend) return view.close();
    view.stopListening();
    keepSpare(view.kind, view);
  });
  return view;
}

/** Runs `use` on a stage of its own. */
export async function withStage(options, use) {
  const view = new TestStage();
  try {
    await use(await view.open(options));
    expect(view.errors).toEqual([]);
  } finally {
    view.close();
  }
}

export function onEachBackend(suite, options = {}) {
  describe.each(BACKENDS)('%s', (backend) => suite(useStage({ ...options, backend }), backend));
}
