import { checkChoice, checked, checkFields, refuse } from '../rig/check/check-value.ts';
import { RigstageError } from '../rig/error.ts';
import type { Color } from '../view/color.ts';
import { toRgba } from './options/colors.ts';
import { toShadows } from './options/scenery.ts';
import type { BackendChoice } from './protocol.ts';
import { BACKEND_CHOICES, Stage } from './stage.ts';

export interface StageOptions {
  /** `'auto'`, the default, takes WebGPU where it works, and WebGL2 elsewhere. */
  readonly backend?: BackendChoice;
  /** 4x MSAA. True by default. */
  readonly antialias?: boolean;
  /** `'auto'`, the default, may draw distant members more simply. `'full'` never does. */
  readonly detail?: 'auto' | 'full';
  /**
   * `'hardware'` gives the GPU's own rasteriser every triangle. With `'compute'`, shaders draw small members on WebGPU,
   * and drop unseen triangles on WebGL2. `'auto'`, the default, times both.
   */
  readonly rasterizer?: 'auto' | 'hardware' | 'compute';
  /** It may be transparent. */
  readonly background?: Color;
  /** Whether the first directional light casts shadows. False by default. */
  readonly shadows?: boolean;
  /** Orbit, pan and zoom by pointer, and by wheel and arrow keys once the stage has the focus. True by default. */
  readonly controls?: boolean;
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
  if (typeof OffscreenCanvas === 'undefined') {
    throw new RigstageError(
      'no-backend',
      'Rigstage draws with WebGPU or WebGL2 in a worker, which needs OffscreenCanvas. Use a current browser.',
    );
  }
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
      'controls',
    ]);
    const {
      backend = 'auto',
      antialias = true,
      detail = 'auto',
      rasterizer = 'auto',
      background = '#1b2030',
      shadows = false,
      controls = true,
    } = options;
    checkChoice(backend, 'backend', BACKEND_CHOICES);
    checkChoice(antialias, 'antialias', [true, false]);
    checkChoice(detail, 'detail', ['auto', 'full']);
    checkChoice(controls, 'controls', [true, false]);
    checkChoice(rasterizer, 'rasterizer', ['auto', 'hardware', 'compute']);
    const setting = { background: toRgba(background, 'background'), shadows: toShadows(shadows) };
    return Stage.start(
      element,
      { backend, antialias, rasterizer },
      { hasControls: controls, simplify: detail === 'auto', setting },
    );
  });
}
