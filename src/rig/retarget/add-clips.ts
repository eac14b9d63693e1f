import { checkJointMap } from '../check/check-reading.ts';
import { checkLimit } from '../check/check-rig.ts';
import { checked, checkFields } from '../check/check-value.ts';
import type { Clip } from '../clip.ts';
import { freeName } from '../names.ts';
import type { Rig } from '../rig.ts';
import { joinMotionSources } from '../sources.ts';
import { type RetargetOptions, retarget } from './retarget.ts';

/** Gives each clip a name that no earlier one has, since clips are played by name. */
export function withUniqueNames(
  clips: readonly Clip[],
  rig: { readonly clips: readonly { readonly name: string }[] },
  source: Rig,
  warnings: string[],
): Clip[] {
  const taken = new Set(rig.clips.map(({ name }) => name));
  const lastNumbers = new Map<string, number>();
  return clips.map((clip) => {
    const wanted = clip.name || source.name.replace(/\.\w+$/, '');
    const name = freeName(wanted, taken, wanted, lastNumbers);
    taken.add(name);
    if (name !== wanted)
      warnings.push(`There is already a clip "${wanted}", so the new one is called "${name}".`);
    return { ...clip, name };
  });
}

/**
 * `rig` with the source's clips appended, retargeted to its skeleton. Throws if they cannot fit it.
 *
 * @example
 * const { rig: dancer, warnings } = addClips(character, mocap);
 */
export function addClips(
  rig: Rig,
  source: Rig,
  options: RetargetOptions = {},
): { rig: Rig; warnings: string[] } {
  checked('addClips', () => {
    checkFields(options, 'options', ['joints']);
    checkJointMap(options.joints);
  });
  checkLimit('clips', rig.clips.length + source.clips.length);
  const { clips, warnings } = retarget(source, rig, options);
  const all = [...rig.clips, ...withUniqueNames(clips, rig, source, warnings)];
  return { rig: { ...rig, clips: all, ...joinMotionSources(rig, source) }, warnings };
}
