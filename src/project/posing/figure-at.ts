import type { Track } from '../../rig/clip.ts';
import type { Joint, Rig } from '../../rig/rig.ts';
import { type JointPose, samplePose, worldMatrices } from '../../rig/sample/sample-pose.ts';
import { sampleCurve } from '../curves/compile-curve.ts';
import type { ProjectClip } from '../project.ts';

export interface Figure {
  /** Each joint's place in its parent's space. */
  readonly pose: readonly JointPose[];
  /** Each joint's matrix in the model's space. */
  readonly worlds: readonly Float32Array[];
}

/** At a time in the rig's first clip. */
export function figureAt(rig: Rig, time: number): Figure {
  const pose = samplePose(rig, [{ clip: rig.clips[0], time, weight: 1 }]);
  return { pose, worlds: worldMatrices(rig, pose) };
}

const AT_ONCE = Float32Array.of(0);

/** The same for a clip that need not be compiled, so that the cost does not grow with its length. */
export function figureInClip(joints: readonly Joint[], { channels }: ProjectClip, time: number): Figure {
  const tracks = channels.map(
    ({ curve, ...target }): Track => ({
      ...target,
      interpolation: 'step',
      times: AT_ONCE,
      values: new Float32Array(sampleCurve(curve, time, target.property === 'rotation')),
    }),
  );
  return figureAt({ name: '', joints, parts: [], clips: [{ name: '', duration: 0, tracks }] }, 0);
}
