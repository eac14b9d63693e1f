import { addClips } from '../rig/retarget/add-clips.ts';
import type { Rig } from '../rig/rig.ts';
import { baseName, stemOf } from './files/paths.ts';
import type { SurveyedFile } from './files/survey-files.ts';
import { enforceLimit } from './limits.ts';
import type { Warnings } from './model-file.ts';
import type { ReadOptions } from './read-options.ts';
import { type Load, parseFile, readRig } from './read-rig.ts';

/** What Maya and 3ds Max, Blender and Unreal call a take that the user has not named. */
const DEFAULT_TAKE = /^(Take 001|Scene|Unreal Take)$/;

/** Where a program gives every clip one name, only the file's tells them apart. */
function nameAfterFile(source: Rig, { format }: SurveyedFile): Rig {
  const [clip, ...others] = source.clips;
  const isUnnamed =
    clip && (clip.name.includes('mixamo.com') || (format === 'fbx' && DEFAULT_TAKE.test(clip.name)));
  if (!isUnnamed || others.some(({ tracks }) => tracks.length > 0)) return source;
  return { ...source, clips: [{ ...clip, name: stemOf(source.name) }, ...others] };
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
  const source = nameAfterFile(await readRig([file], { ...load, warnings: repairs, isMotion: true }), file);
  await load.progressOf(file).pause(1);
  const added = addClips(rig, source, { joints });
  for (const repair of repairs) warnings.add(`${baseName(file.path)}: ${repair}`);
  for (const warning of added.warnings) warnings.add(warning);
  return added.rig;
}
