import {
  AnimationClip,
  Bone,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  VectorKeyframeTrack,
} from 'three';
import { retargetClip } from 'three/addons/utils/SkeletonUtils.js';
import { createDancer, createRobot } from '../../../src/figures/index.ts';
import { addClips, readModel } from '../../../src/formats/index.ts';
import type { Clip, PropertyTrack } from '../../../src/rig/clip.ts';
import { anatomyOf } from '../../../src/rig/retarget/anatomy.ts';
import { retarget } from '../../../src/rig/retarget/retarget.ts';
import type { Rig } from '../../../src/rig/rig.ts';
import { samplePose } from '../../../src/rig/sample/sample-pose.ts';

const RATE = 30;
const MIN_ROUNDS = 3;

export interface RetargetRace {
  readonly pair: string;
  readonly frames: number;
  /** Milliseconds, one for each round. */
  readonly times: Record<'rigstage' | 'three', number[]>;
}

/** The rig's longest clip, played over and over for `seconds`, with a key for every frame. */
function repeatClip(rig: Rig, seconds: number): Clip & { tracks: PropertyTrack[] } {
  const [clip] = rig.clips.toSorted((a, b) => b.duration - a.duration);
  const period = Math.round(clip.duration * RATE);
  const poses = Array.from({ length: period }, (_, frame) =>
    samplePose(rig, [{ clip, time: frame / RATE, weight: 1 }]),
  );
  const times = Float32Array.from({ length: seconds * RATE + 1 }, (_, frame) => frame / RATE);
  const tracks = new Map<string, PropertyTrack>();
  for (const { joint, property: keyed } of clip.tracks) {
    const property = keyed === 'angle' ? 'rotation' : keyed;
    if (property !== 'rotation' && property !== 'translation') continue;
    const size = poses[0][joint][property].length;
    const values = new Float32Array(size * times.length);
    for (let frame = 0; frame < times.length; frame++)
      values.set(poses[frame % period][joint][property], size * frame);
    tracks.set(`${joint} ${property}`, { joint, property, interpolation: 'linear', times, values });
  }
  return { name: 'Repeated', duration: seconds, tracks: [...tracks.values()] };
}

/** Its bones are named by their indices, and only those that `isBone` holds for are in its skeleton. */
function toThree({ joints }: Rig, isBone: (joint: number) => boolean): SkinnedMesh {
  const mesh = new SkinnedMesh();
  const bones = joints.map(() => new Bone());
  for (const [i, { parent, translation, rotation, scale }] of joints.entries()) {
    bones[i].name = `joint${i}`;
    bones[i].position.fromArray(translation);
    bones[i].quaternion.fromArray([...rotation]);
    bones[i].scale.fromArray(scale);
    (bones[parent] ?? mesh).add(bones[i]);
  }
  mesh.updateMatrixWorld();
  mesh.bind(new Skeleton(bones.filter((_, joint) => isBone(joint))));
  return mesh;
}

/** three.js is given the joint map that Rigstage finds, and its skeletons, before the clock starts. */
function prepareThree(source: Rig, clip: ReturnType<typeof repeatClip>, target: Rig): () => AnimationClip {
  const { matches } = retarget(source, target);
  const skinned = new Set([...matches.values(), ...target.parts.flatMap(({ skin }) => skin?.joints ?? [])]);
  const [from, to] = [toThree(source, () => true), toThree(target, (joint) => skinned.has(joint))];
  const tracks = clip.tracks.map(({ joint, property, times, values }) =>
    property === 'rotation'
      ? new QuaternionKeyframeTrack(`.bones[joint${joint}].quaternion`, times, values)
      : new VectorKeyframeTrack(`.bones[joint${joint}].position`, times, values),
  );
  const names = Object.fromEntries([...matches].map(([joint, match]) => [`joint${match}`, `joint${joint}`]));
  const hip = `joint${anatomyOf(source).humanoid?.hips}`;
  const animation = new AnimationClip(clip.name, clip.duration, tracks);
  return () => retargetClip(to, from, animation, { names, hip, fps: RATE });
}

/** `files` are a motion and a character. Without them, the built-in dancer's dance goes onto the robot. */
export async function raceRetarget(files: File[], seconds: number, budget: number): Promise<RetargetRace> {
  const read = await Promise.all(files.map(async (file) => (await readModel({ files: [file] })).rig));
  const [motion, target] = read.length > 0 ? read : [createDancer(), createRobot()];
  const clip = repeatClip(motion, seconds);
  const source = { ...motion, clips: [clip] };
  const withThree = prepareThree(source, clip, target);
  // New lists each time, so that nothing that was found in an earlier round is used again.
  const fresh = (rig: Rig): Rig => ({ ...rig, joints: [...rig.joints], parts: [...rig.parts] });
  const runs = {
    rigstage: () => addClips(fresh(target), fresh(source)).rig.clips.at(-1)?.tracks,
    three: () => withThree().tracks,
  };
  const times: RetargetRace['times'] = { rigstage: [], three: [] };
  const end = performance.now() + budget;
  for (let round = 0; round < MIN_ROUNDS || performance.now() < end; round++) {
    for (const name of ['rigstage', 'three'] as const) {
      const start = performance.now();
      const tracks = runs[name]();
      times[name].push(performance.now() - start);
      if (!tracks?.some(({ times }) => times.length >= seconds * RATE))
        throw new Error(`${name} did not key every frame.`);
    }
  }
  return { pair: `${motion.name} onto ${target.name}`, frames: seconds * RATE + 1, times };
}
