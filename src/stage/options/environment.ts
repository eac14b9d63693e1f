import { checkChoice, checkFields, checkNumber, refuse } from '../../rig/check/check-value.ts';
import type { EnvironmentOptions } from '../../view/environment/environment.ts';
import { toUrl } from '../model/model-source.ts';

/** The URL, the file or the bytes of a Radiance `.hdr` picture. */
export type EnvironmentSource = string | URL | Blob | BufferSource;

/** An absolute URL or a file, with a copy of any bytes. */
export function toEnvironmentSource(source: EnvironmentSource): string | File {
  if (source instanceof File) return source;
  if (source instanceof Blob || source instanceof ArrayBuffer || ArrayBuffer.isView(source))
    return new File([source], 'The environment');
  if (typeof source === 'string' || source instanceof URL) return toUrl(source);
  refuse('source', 'a URL, a Blob, bytes or null', source);
}

export function checkEnvironmentOptions(options: EnvironmentOptions): void {
  checkFields(options, 'options', ['background', 'intensity']);
  const { background = false, intensity = 1 } = options;
  checkChoice(background, 'background', [true, false]);
  checkNumber(intensity, 'intensity', 0);
}
