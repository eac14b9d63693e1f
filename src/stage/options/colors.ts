import { checkNumbers, refuse } from '../../rig/check/check-value.ts';
import { type Color, clamp, type Rgb, type Rgba } from '../../view/color.ts';

/** Those read in this task: a program may give the same one to thousands of members. */
const known = new Map<string, Rgba>();

/** Any CSS colour, as the browser paints it. */
function readCss(color: string, place: string): Rgba {
  if (!CSS.supports('color', color) || /var\(|^(inherit|initial|unset|revert)/.test(color))
    refuse(place, 'a CSS colour', color);
  // Mixed in sRGB, a colour of any notation is computed as `color(srgb r g b / a)`. Reading it from a canvas
  // would block the page until the browser's GPU process has started.
  const probe = document.documentElement.appendChild(document.createElement('meta'));
  probe.style.cssText = 'forced-color-adjust: none';
  probe.style.setProperty('color', `color-mix(in srgb, ${color}, ${color})`, 'important');
  const numbers = getComputedStyle(probe).color.match(/-?[\d.]+(e[-+]?\d+)?/g) ?? [];
  probe.remove();
  const [red, green, blue, alpha = 1] = numbers.map((number) => clamp(Number(number)));
  return [red, green, blue, alpha];
}

export function toRgba(color: Color, place: string): Rgba {
  if (typeof color !== 'string') {
    if (!Array.isArray(color)) refuse(place, 'a CSS colour, or [red, green, blue]', color);
    checkNumbers(color, place, 3, 0, 1);
    return [color[0], color[1], color[2], 1];
  }
  const rgba = known.get(color) ?? readCss(color, place);
  if (known.size === 0) queueMicrotask(() => known.clear());
  known.set(color, rgba);
  return rgba;
}

/** As far as a colour is transparent, each channel is `neutral`: 0 for light that adds, 1 for a tint that multiplies. */
export function toRgb(color: Color, place: string, neutral = 0): Rgb {
  const [red, green, blue, alpha] = toRgba(color, place);
  const rest = (1 - alpha) * neutral;
  return [alpha * red + rest, alpha * green + rest, alpha * blue + rest];
}
