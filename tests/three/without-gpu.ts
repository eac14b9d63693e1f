// A crowd mesh in Node: all of its calls and of the engine's records, with no GPU and no worker.
import { onTestFinished, vi } from 'vitest';
import { packModel } from '../../src/engine/pack/pack-model.ts';

vi.doMock('../../src/stage/model/loader-pool.ts', () => ({
  LoaderPool: class {
    build = async (rig) => ({ value: packModel(rig, new Map()), transferables: [], rig, warnings: [] });
    rest() {}
    end() {}
  },
}));

vi.doMock('../../src/stage/model/lod-scheduler.ts', () => ({
  LodScheduler: class {
    add() {}
    start() {}
    restart() {}
    forget() {}
    finish() {}
    end() {}
  },
}));

vi.doMock('../../src/three/webgl/webgl-bridge.ts', () => ({
  startBridge: async (renderer) => ({
    engine: {
      paletteShape: { capacity: 2 ** 26, alignment: 1 },
      table: { entries: [] },
      async reserve() {},
      update(scene) {
        renderer.scene = scene;
      },
    },
    borrow: (call) => call(),
    dispose() {},
  }),
}));

const { createCrowdMesh } = await import('../../src/three/index.ts');

/** Gives the mesh, and the engine's scene behind it. An error that no call can report fails the test. */
export async function createCrowd(source, options) {
  const renderer = { isWebGLRenderer: true, domElement: new EventTarget() };
  const errors = [];
  vi.stubGlobal('reportError', (error) => errors.push(error));
  const crowd = await createCrowdMesh(renderer, source, options);
  onTestFinished(() => {
    crowd.dispose();
    if (errors.length > 0) throw errors[0];
  });
  return { crowd, scene: renderer.scene };
}
