import { addClips } from '../rig/add-clips.ts';
import type { Rig } from '../rig/rig.ts';
import { enforceLimit } from './limits.ts';
import type { PoseOptions } from './read-options.ts';
import { type Load, parseFile, readRig } from './read-rig.ts';
import type { SurveyedFile } from './survey-files.ts';

/** `rig` with the clips of a glTF, BVH or pose text file. */
export async function addMotion(
  rig: Rig,
  file: SurveyedFile,
  load: Load,
  poses: PoseOptions = {},
): Promise<Rig> {
  const { warnings } = load;
  if (file.format === 'poses') {
    const { addPoses } = await import('./add-poses.ts');
    return parseFile(file, load, async (opened) => {
      enforceLimit('clips', rig.clips.length + 1);
      return addPoses(rig, opened, poses, warnings);
    });
  }
  const added = addClips(rig, await readRig([file], load));
  for (const warning of added.warnings) warnings.add(warning);
  return added.rig;
}
