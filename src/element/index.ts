import { RigStageElement } from './rig-stage-element.ts';

export type { RigStageAttributes } from './attributes.ts';
export type { RigStageProps } from './jsx.ts';
export { RigStageElement };

declare global {
  interface HTMLElementTagNameMap {
    'rig-stage': RigStageElement;
  }
}

if (globalThis.customElements && !customElements.get('rig-stage'))
  customElements.define('rig-stage', RigStageElement);
