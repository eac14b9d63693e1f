import { addClips } from '../rig/retarget/add-clips.ts';
import type { Rig } from '../rig/rig.ts';
import { baseName, stemOf } from './files/paths.ts';
import type { SurveyedFile } from './files/survey-files.ts';
import { enforceLimit } from './limits.ts';
import type { Warnings } from './model-file.ts';
import type { ReadOptions } from './read-options.ts';
import { type Load, parseFile, readRig } from './read-rig.ts';

/** Mixamo gives every clip one name, so only the file's tells them apart. */
function nameAfterFile(donor: Rig): Rig {
  const [clip, ...others] = donor.clips;
  if (!clip?.name.includes('mixamo.com') || others.some(({ tracks }) => tracks.length > 0)) return donor;
  return { ...donor, clips: [{ ...clip, name: stemOf(donor.name) }, ...others] };
}

/** `rig` with the clips of a glTF, FBX, BVH or pose text file. */
export async function addMotion(
  rig: Rig,
  file: SurveyedFile,
  load: Load,
  { poses = {}, joints }: Pick<ReadOptions, 'poses' | 'joints'>,
): Promise<Rig> {
  const { warnings } = load;
  if (file.format === 'poses') {
    const { addPoses } = await import('./poses/add-poses.ts');
    return parseFile(file, load, async (opened) => {
      enforceLimit('clips', rig.clips.length + 1);
      return addPoses(rig, opened, poses, warnings);
    });
  }
  const repairs: Warnings = new Set();
  const donor = nameAfterFile(await readRig([file], { ...load, warnings: repairs }));
  const added = addClips(rig, donor, { joints });
  for (const repair of repairs) warnings.add(`${baseName(file.path)}: ${repair}`);
  for (const warning of added.warnings) warnings.add(warning);
  return added.rig;
}
