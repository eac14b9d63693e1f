import type { Object3D } from 'three';
import { checked, checkObject, refuse } from '../rig/check/check-value.ts';
import type { Rig } from '../rig/rig.ts';
import { Crowd } from '../stage/crowd/crowd.ts';
import type { CrowdOptions } from '../stage/crowd/crowd-options.ts';
import { plainCopy } from '../stage/options/arguments.ts';
import { type DetailOptions, toDetailSetup } from '../stage/options/detail.ts';
import { CrowdObject } from './crowd-object.ts';
import type { ThreeRenderer } from './renderer-gpu.ts';
import type { ThreeSource } from './rig/read-object.ts';

export interface CrowdMeshOptions extends CrowdOptions, DetailOptions {}

/** An `Object3D` that has a crowd's properties, methods and events too. */
export type CrowdMesh = CrowdObject & Omit<Crowd, keyof CrowdObject | keyof Object3D>;

/**
 * Makes a crowd that `renderer` draws as part of a three.js scene, with the source's own materials.
 *
 * @example
 * const crowd = await createCrowdMesh(renderer, gltf, { count: 5000, clip: 'Walk' });
 * scene.add(crowd);
 * renderer.setAnimationLoop(() => { crowd.update(clock.getDelta()); renderer.render(scene, camera); });
 */
export async function createCrowdMesh(
  renderer: ThreeRenderer,
  source: ThreeSource | Rig,
  options: CrowdMeshOptions = {},
): Promise<CrowdMesh> {
  checked('createCrowdMesh', () => {
    if (!('isWebGLRenderer' in Object(renderer) || 'isWebGPURenderer' in Object(renderer)))
      refuse('renderer', "three.js's WebGLRenderer or WebGPURenderer", renderer);
    if (!['isObject3D', 'scene', 'joints'].some((field) => field in Object(source)))
      refuse('source', "a loader's result, an Object3D or a Rig", source);
    checkObject(options, 'options');
  });
  const { detail, impostorMemory, ...crowdOptions } = plainCopy(options);
  const setup = checked('createCrowdMesh', () => toDetailSetup({ detail, impostorMemory }));
  const object = new CrowdObject(renderer, setup);
  await object.start(source, crowdOptions);
  const { crowd } = object;
  for (const name of ['model', ...Object.getOwnPropertyNames(Crowd.prototype)] as (keyof Crowd)[]) {
    const member: unknown = crowd[name];
    if (name in object) continue;
    Object.defineProperty(
      object,
      name,
      typeof member === 'function' ? { value: member.bind(crowd) } : { get: () => crowd[name] },
    );
  }
  return object as CrowdMesh;
}
