import { checkFields, checkLength, checkNumber, checkWhole, refuse } from '../../../rig/check/check-value.ts';
import type { BlendSettings } from '../../../rig/threads/movement-options.ts';
import { isList, toFloats, toMemberFloats } from '../check-lists.ts';
import type { BlendClips } from './blend-space.ts';

/** A call of `blend` that has been checked. */
export interface BlendOrder extends BlendClips {
  /** By a member's place among those of the call. NaN is the member's own speed. */
  valueFor(index: number): number;
  readonly fade: number;
}

const MOST_CLIPS = 16;
/** Of the second clip's speed. A first clip that is measured as slower than this is an idle with restless feet. */
const IDLE = 0.1;
/** Rates must stay finite in 32 bits. */
const LARGEST = 1e15;

/** `count` is the number of members that the call is for, and `modelSpeeds` are those of all the model's clips. */
export function toBlendOrder(
  clips: readonly number[],
  options: BlendSettings,
  count: number,
  modelSpeeds: readonly number[],
): BlendOrder {
  checkFields(options, 'options', ['value', 'speeds', 'thresholds', 'fade', 'first', 'count', 'members']);
  checkWhole(clips.length, 'clips.length', 1, MOST_CLIPS);
  const { value = 'speed', speeds, thresholds, fade = 0 } = options;
  checkNumber(fade, 'fade', 0);
  const isSpeed = thresholds === undefined;
  if (!isSpeed && speeds !== undefined) refuse('speeds', 'left out when there are thresholds', speeds);
  const least = isSpeed ? 0 : -LARGEST;
  const values = isList(value) ? toMemberFloats(value, 'value', count, least, LARGEST) : undefined;
  if (typeof value === 'number') checkNumber(value, 'value', least, LARGEST);
  else if (!values && value !== 'speed')
    refuse('value', '"speed", a number, or a number for each member', value);

  const measured = clips.map((clip) => modelSpeeds[clip] ?? 0);
  if (measured[0] < IDLE * measured[1]) measured[0] = 0;
  const name = isSpeed
    ? speeds === undefined
      ? "speeds, by default the clips' own,"
      : 'speeds'
    : 'thresholds';
  const steps = [
    ...toFloats(isSpeed ? (speeds === undefined ? measured : speeds) : thresholds, name, least, LARGEST),
  ];
  checkLength(steps, name, clips.length, 'one for each clip');
  if (steps.some((step, index) => step <= steps[index - 1])) refuse(name, 'in rising order', steps);
  if (isSpeed && steps.at(-1) === 0) refuse(name, 'above 0 for the last clip', steps);
  return {
    clips: clips.map((clip) => (clip < modelSpeeds.length ? clip : -1)),
    thresholds: steps,
    isSpeed,
    fade,
    valueFor: (index) => values?.[index] ?? (typeof value === 'number' ? value : Number.NaN),
  };
}
