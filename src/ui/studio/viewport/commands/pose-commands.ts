import { signal } from '@preact/signals';
import type { ChannelValue } from '../../../../project/keys/channels.ts';
import { mirrorFigurePose } from '../../../../project/posing/mirror-pose.ts';
import {
  type FigurePose,
  type PosedJoint,
  readFigurePose,
  transferJointPose,
  valuesForPose,
} from '../../../../project/posing/whole-pose.ts';
import { matchNames } from '../../../../rig/retarget/match/match-names.ts';
import type { Joint } from '../../../../rig/rig.ts';
import type { Command } from '../../commands/command.ts';
import type { Studio } from '../../studio.ts';

/** Copy, paste, mirror and reset, of the whole pose or of the selected joints. */
export function poseCommands(studio: Studio): Command[] {
  const { selection, playhead, notices } = studio;
  const copied = signal<{ joints: readonly Joint[]; figurePose: readonly PosedJoint[] } | undefined>(
    undefined,
  );
  const joints = (): readonly Joint[] => studio.project.value.joints;
  const shown = (): PosedJoint[] => readFigurePose(joints(), studio.displayed.clip.value, playhead.value);
  const canPose = (): boolean => studio.mode.value === 'animate' && joints().length > 0;

  /** By name, so that a pose outlasts edits of the rig, and fits another figure with the same joints. */
  function pasted(chosen: readonly number[]): FigurePose {
    const { joints: donors = [], figurePose = [] } = copied.value ?? {};
    const wanted = new Set(chosen);
    const matches = [...matchNames(donors, joints())].filter(([, joint]) => wanted.has(joint));
    return new Map(
      matches.map(([donor, joint]) => [
        joint,
        transferJointPose(figurePose[donor], donors[donor], joints()[joint]),
      ]),
    );
  }

  /** In steps, since a figure of a thousand joints takes a tenth of a second. */
  function* pose(label: string, section: string, poseOf: (chosen: readonly number[]) => FigurePose) {
    studio.playing.value = false;
    const [figure, clip, time] = [joints(), studio.displayed.clip.value, playhead.value];
    const figurePose = poseOf(section === 'pose' ? [...figure.keys()] : selection.value);
    const values: ChannelValue[] = [];
    for (const jointPose of figurePose) {
      yield;
      values.push(...valuesForPose(figure, clip, time, new Map([jointPose])));
    }
    yield;
    if (values.length > 0) yield* studio.setValuesInSteps(label, values);
    else if (figurePose.size === 0) notices.say('The copied pose has no joint of the same name.');
  }

  const change = (
    name: string,
    section: string,
    poseOf: (chosen: readonly number[]) => FigurePose,
    more: Partial<Command> = {},
  ): Command => ({
    name,
    menu: 'Pose',
    section,
    ...more,
    enabled: () =>
      canPose() && (section === 'pose' || selection.value.length > 0) && (more.enabled?.() ?? true),
    run: () => studio.deferred.run(name.toLowerCase(), pose(name.toLowerCase(), section, poseOf)),
  });
  const mirrored = (chosen: readonly number[]): FigurePose => mirrorFigurePose(joints(), shown(), chosen);
  const resting = (chosen: readonly number[]): FigurePose =>
    new Map(chosen.map((joint) => [joint, joints()[joint]]));
  const enabled = (): boolean => copied.value !== undefined;

  return [
    {
      name: 'Copy the pose',
      menu: 'Pose',
      section: 'pose',
      keys: ['Mod+c'],
      area: 'viewport',
      enabled: canPose,
      run() {
        copied.value = { joints: joints(), figurePose: shown() };
        notices.say('Copied the pose.');
      },
    },
    change('Paste the pose', 'pose', pasted, { keys: ['Mod+v'], area: 'viewport', enabled }),
    change('Mirror the pose', 'pose', mirrored, { keys: ['Shift+m'] }),
    change('Reset the pose', 'pose', resting, { keys: ['Shift+r'] }),
    change('Paste onto the selection', 'selection', pasted, { enabled }),
    change('Mirror the selection to the other side', 'selection', mirrored),
    change('Reset the selection', 'selection', resting),
  ];
}
