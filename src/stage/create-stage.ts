import { checkChoice, checked, checkFields, checkPositive, refuse } from '../rig/check/check-value.ts';
import type { RigstageError } from '../rig/error.ts';
import type { Color } from '../view/color.ts';
import type { Shading } from '../view/scenery.ts';
import { createRenderWorker } from './connection/workers.ts';
import { toRgba } from './options/colors.ts';
import { type DetailOptions, toDetailSetup } from './options/detail.ts';
import { toExposure, toShading, toShadows } from './options/scenery.ts';
import type { BackendChoice, HostSetup } from './protocol.ts';
import { BACKEND_CHOICES, type PageSetup, Stage } from './stage.ts';

export interface StageOptions extends DetailOptions {
  /** `'auto'`, the default, takes WebGPU where it works, and WebGL2 elsewhere. */
  readonly backend?: BackendChoice;
  /** 4x MSAA. True by default. */
  readonly antialias?: boolean;
  /**
   * `'hardware'` gives the GPU's own rasteriser every triangle. With `'compute'`, a compute shader draws small
   * members. `'auto'`, the default, times both. WebGL2 always uses the hardware.
   */
  readonly rasterizer?: 'auto' | 'hardware' | 'compute';
  /** It may be transparent. */
  readonly background?: Color;
  /** Whether the first directional light casts shadows. False by default. */
  readonly shadows?: boolean;
  /** `'phong'`, the default, or `'pbr'`: glTF's metallic-roughness model, lit by an environment and tone mapped. */
  readonly shading?: Shading;
  /** Multiplies the light before PBR's tone mapping. 1 by default. */
  readonly exposure?: number;
  /** Orbit, pan and zoom by pointer, and by wheel and arrow keys once the stage has the focus. True by default. */
  readonly controls?: boolean;
  /** The most pixels that are drawn along one CSS pixel, on a denser screen. 2 by default; `Infinity` for no limit. */
  readonly maxPixelRatio?: number;
}

/** Draws in a worker if one gets a GPU context, and otherwise on the page's thread. */
async function start(element: Element, setup: HostSetup, page: PageSetup): Promise<Stage> {
  try {
    if (typeof OffscreenCanvas !== 'undefined')
      return await Stage.start(element, setup, page, createRenderWorker);
  } catch (error) {
    if ((error as RigstageError).code !== 'no-backend') throw error;
  }
  const { startPageHost } = await import('./connection/page-thread.ts');
  return Stage.start(element, setup, page, startPageHost);
}

/**
 * Makes a canvas that fills `element`, and a worker that draws on it. The stage starts playing and lit,
 * and frames what is added until a camera is set.
 *
 * @example
 * const stage = await createStage(document.querySelector('#view'));
 * await stage.addCrowd(await stage.load('Fox.glb'), { count: 5000, clip: 'Walk' });
 */
export async function createStage(element: Element | null, options: StageOptions = {}): Promise<Stage> {
  return checked('createStage', () => {
    // An element of another document, such as a frame's, is no instance of this one's Element.
    if (element?.nodeType !== Node.ELEMENT_NODE || element.localName === 'canvas') {
      refuse('element', 'an element that can hold the canvas, such as a div', element);
    }
    checkFields(options, 'options', [
      'backend',
      'antialias',
      'detail',
      'rasterizer',
      'background',
      'shadows',
      'shading',
      'exposure',
      'controls',
      'maxPixelRatio',
      'impostorMemory',
    ]);
    const {
      backend = 'auto',
      antialias = true,
      rasterizer = 'auto',
      background = '#1b2030',
      shadows = false,
      shading = 'phong',
      exposure = 1,
      controls = true,
      maxPixelRatio = 2,
    } = options;
    checkChoice(backend, 'backend', BACKEND_CHOICES);
    checkChoice(antialias, 'antialias', [true, false]);
    checkChoice(controls, 'controls', [true, false]);
    checkChoice(rasterizer, 'rasterizer', ['auto', 'hardware', 'compute']);
    if (maxPixelRatio !== Infinity) checkPositive(maxPixelRatio, 'maxPixelRatio');
    const { simplify, impostorBudget } = toDetailSetup(options);
    const scenery = {
      background: toRgba(background, 'background'),
      shading: toShading(shading),
      exposure: toExposure(exposure),
    };
    return start(
      element,
      { backend, antialias, rasterizer, impostorBudget },
      { hasControls: controls, maxPixelRatio, simplify, shadows: toShadows(shadows), scenery },
    );
  });
}
