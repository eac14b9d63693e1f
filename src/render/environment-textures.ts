import type { GpuEngine } from '../engine/gpu-engine.ts';
import type { Destroyable } from '../engine/resizable.ts';
import { memoize } from '../rig/memoize.ts';
import { createBrdfTable } from '../view/environment/brdf-table.ts';
import { createBuiltInEnvironment } from '../view/environment/built-in.ts';
import type { Environment, HdrTexture } from '../view/environment/environment.ts';
import type { Scenery } from '../view/scenery.ts';

/** Plain data, made when first needed. */
const made = memoize(<Value>(make: () => Value) => make()) as <Value>(make: () => Value) => Value;

/** The scene's environment on a GPU. This is the half that both APIs share. */
export abstract class EnvironmentTextures<Uploaded extends Destroyable = Destroyable> {
  /** What `uploaded` holds. */
  environment: Environment | undefined;
  uploaded: Uploaded | undefined;
  readonly #engine: GpuEngine;

  constructor(engine: GpuEngine) {
    this.#engine = engine;
  }

  /** The textures go by the names of their bindings. */
  protected abstract upload(textures: readonly (readonly [name: string, texture: HdrTexture])[]): Uploaded;

  /** Takes the environment that some scenery calls for, or none. Without the memory it rejects, and keeps the old one. */
  async follow({ environment: given, shading }: Scenery): Promise<void> {
    const environment = given ?? (shading === 'pbr' ? made(createBuiltInEnvironment) : undefined);
    if (environment === this.environment) return;
    const [uploaded] = environment ? await this.#engine.allocate(() => [this.#uploadAll(environment)]) : [];
    this.uploaded?.destroy();
    this.uploaded = uploaded;
    this.environment = environment;
  }

  #uploadAll({ radiance, panorama }: Environment): Uploaded {
    return this.upload([
      ['radianceCube', radiance],
      ['brdfTable', made(createBrdfTable)],
      ...(panorama ? [['panoramaPicture', panorama] as const] : []),
    ]);
  }
}
