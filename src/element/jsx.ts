// The tag's types for React and Preact. The declarations import neither, so they hold where one is not installed.
/// <reference types="react" />
/// <reference types="preact" />
import type { RigStageAttributes } from './attributes.ts';
import type { RigStageElement } from './rig-stage-element.ts';

/** A server writes props out as attributes, so these have the attributes' names, and not the properties'. */
export interface RigStageProps
  extends Partial<Omit<RigStageAttributes, 'showEnvironment' | 'noControls' | 'maxPixelRatio'>> {
  'show-environment'?: RigStageAttributes['showEnvironment'];
  'no-controls'?: RigStageAttributes['noControls'];
  'max-pixel-ratio'?: RigStageAttributes['maxPixelRatio'];
  /** In lower case: React never calls an `onLoad` or an `onError` for a custom element's own events. */
  onload?: (event: Event) => void;
  onerror?: (event: ErrorEvent) => void;
  ref?: { current: RigStageElement | null } | ((element: RigStageElement | null) => void) | null;
}

/** Adds what a framework lets a `div` have, such as `style` and `key`. */
type PropsAmong<Elements> = RigStageProps &
  (Elements extends { div: infer Props } ? Omit<Props, keyof RigStageProps | 'onLoad' | 'onError'> : unknown);

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'rig-stage': PropsAmong<this>;
    }
  }
}

declare module 'preact' {
  namespace JSX {
    interface IntrinsicElements {
      'rig-stage': PropsAmong<this>;
    }
  }
}
