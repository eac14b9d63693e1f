import type { BackendChoice } from '../stage/protocol.ts';
import type { Shading } from '../view/scenery.ts';

/** What the tag's attributes say. Each is also a property of the element, which reads and writes the attribute. */
export interface RigStageAttributes {
  /** The model's URL. */
  src: string;
  /** A clip's name, or else its index. The first clip when empty. */
  clip: string;
  /** How many members. 1 by default. */
  count: number;
  /** Seconds of cross-fade when `clip` changes. 0.3 by default. */
  fade: number;
  /** What the picture shows, for those who cannot see it. */
  alt: string;
  paused: boolean;
  shadows: boolean;
  shading: Shading;
  /** Multiplies the light before PBR's tone mapping. 1 by default. */
  exposure: number;
  /** The URL of a Radiance `.hdr` picture that lights the scene. */
  environment: string;
  /** Shows that picture as the background. The attribute is `show-environment`. */
  showEnvironment: boolean;
  /** Takes away orbiting, panning and zooming. The attribute is `no-controls`. */
  noControls: boolean;
  /** The most pixels that are drawn along one CSS pixel. 2 by default. The attribute is `max-pixel-ratio`. */
  maxPixelRatio: number;
  /** A CSS colour, which may be transparent. */
  background: string;
  backend: BackendChoice;
  /** `'lazy'` starts nothing until the element nears the screen. */
  loading: 'eager' | 'lazy';
}

export type AttributeName = keyof RigStageAttributes;

const DEFAULTS: RigStageAttributes = {
  src: '',
  clip: '',
  count: 1,
  fade: 0.3,
  alt: '',
  paused: false,
  shadows: false,
  shading: 'phong',
  exposure: 1,
  environment: '',
  showEnvironment: false,
  noControls: false,
  maxPixelRatio: 2,
  background: '#1b2030',
  backend: 'auto',
  loading: 'eager',
};

export const PROPERTIES = Object.keys(DEFAULTS) as AttributeName[];

export function attributeOf(property: AttributeName): string {
  return property.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

export function readAttribute(element: Element, property: AttributeName): string | number | boolean {
  const [text, fallback] = [element.getAttribute(attributeOf(property)), DEFAULTS[property]];
  if (typeof fallback === 'boolean') return text !== null;
  if (!text?.trim()) return fallback;
  return typeof fallback === 'number' ? Number(text) : text;
}

export function writeAttribute(element: Element, property: AttributeName, value: unknown): void {
  const attribute = attributeOf(property);
  // A framework may pass a bare attribute as an empty string.
  if (typeof DEFAULTS[property] === 'boolean') element.toggleAttribute(attribute, value === '' || !!value);
  else if (value === null || value === undefined) element.removeAttribute(attribute);
  else element.setAttribute(attribute, String(value));
}

/** A number that is not one stays as written, for the stage to refuse in the author's own words. */
export function readAttributes(element: Element): RigStageAttributes {
  const entries = PROPERTIES.map((property) => {
    const value = readAttribute(element, property);
    return [property, Number.isNaN(value) ? element.getAttribute(attributeOf(property)) : value];
  });
  return Object.fromEntries(entries);
}
