import type { Environment, EnvironmentOptions } from '../../view/environment/environment.ts';
import { fromPanorama, usefulWidth } from '../../view/environment/panorama.ts';
import { fromFile } from '../files/given-file.ts';
import { openUrl } from '../files/open-url.ts';
import { nameErrors } from '../name-errors.ts';
import { createProgress } from '../progress.ts';
import { readHdr } from './read-hdr.ts';

/** Fetches and prefilters a Radiance panorama, from an absolute URL or a file. Its errors name the file. */
export async function readEnvironment(
  source: string | File,
  options: EnvironmentOptions,
): Promise<Environment> {
  const file =
    typeof source === 'string' ? await openUrl(source, undefined, createProgress()) : fromFile(source);
  return nameErrors(file.path, async () =>
    fromPanorama(readHdr(await file.read(), usefulWidth(options), options.intensity), options),
  );
}
