import type { ReadonlySignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { withBoneFigure } from '../../../formats/bvh/bone-figure.ts';
import { compile } from '../../../project/compile.ts';
import { clipFromRig, projectFromRig } from '../../../project/from-rig.ts';
import { frameTroupe, toViewpoint } from '../../../project/playback/viewpoint.ts';
import type { Project } from '../../../project/project.ts';
import type { Clip, Track } from '../../../rig/clip.ts';
import { memoize } from '../../../rig/memoize.ts';
import { type Anatomy, withFirstClip } from '../../../rig/retarget/anatomy.ts';
import { evenTimes, sampleClip } from '../../../rig/retarget/kinematics/sample-clip.ts';
import { scaled, spread } from '../../../rig/retarget/kinematics/series.ts';
import { createJoint, type Joint, type Rig } from '../../../rig/rig.ts';
import { DEFAULT_CAMERA } from '../../../view/camera.ts';
import type { Fit } from '../files/file-worker.ts';
import { PlayButton, usePlayback } from '../preview/playback.tsx';
import { Preview } from '../preview/preview.tsx';

interface SideBySideProps {
  readonly motion: Rig;
  readonly figure: Project;
  /** Of the motion. */
  readonly clip: Clip;
  /** The same on the figure, unless it does not fit. */
  readonly result?: Clip;
  readonly anatomies: Fit['anatomies'];
}

const SHAPE = { width: 3, height: 4 };
const MOST_STEPS = 600;

/** The clip, with a new last joint that keeps the hips over one spot, so that a figure that walks far stays large. */
function inPlace(joints: readonly Joint[], hips: number | undefined, clip: Clip): Clip {
  if (hips === undefined) return clip;
  const times = evenTimes(clip, Math.min(Math.ceil(clip.duration), MOST_STEPS) + 1);
  const values = scaled(spread(sampleClip(joints, clip, times).position(hips), 3, times.length), [-1, 0, -1]);
  const track: Track = {
    joint: joints.length,
    property: 'translation',
    interpolation: 'linear',
    times,
    values,
  };
  return { ...clip, tracks: [...clip.tracks, track] };
}

interface SideProps {
  readonly whole: Project;
  readonly anatomy: Anatomy;
  readonly played: Clip;
  /** The motion's clip that `played` is, or was made from. */
  readonly subject: Clip;
  readonly time: ReadonlySignal<number>;
}

/** One figure playing a clip, seen from its own front left, so that both sides of the dialog look alike. */
function Side({ whole, anatomy: { humanoid, forward }, played, subject, time }: SideProps): JSX.Element {
  const clip = useMemo(() => clipFromRig(inPlace(whole.joints, humanoid?.hips, played)), [played]);
  // The view is chosen once for a clip, so that a correction does not undo the user's orbit.
  const set = useMemo(() => {
    const top = whole.joints.length;
    const project = {
      ...whole,
      joints: [
        ...whole.joints.map((joint) => (joint.parent < 0 ? { ...joint, parent: top } : joint)),
        createJoint('', -1),
      ],
      troupe: { ...whole.troupe, count: 1 },
    };
    const rig = compile({ ...project, clips: [clip] });
    const [x, , z] = forward;
    const from = toViewpoint({ ...DEFAULT_CAMERA, eye: [3.6 * x + 1.3 * z, 0.6, 3.6 * z - 1.3 * x] });
    return {
      ...SHAPE,
      project,
      viewpoint: frameTroupe(rig, project.troupe, SHAPE.width / SHAPE.height, from),
    };
  }, [whole, subject, played.tracks.length > 0]);
  const scene = useMemo(() => ({ ...set, clip }), [set, clip]);
  return <Preview scene={scene} time={time} controls />;
}

const projectOf = memoize((motion: Rig) => projectFromRig(withBoneFigure(withFirstClip(motion))));

/** A motion on its own skeleton and on the figure, in step. */
export function SideBySide({ motion, figure, clip, result, anatomies }: SideBySideProps): JSX.Element {
  const still = useMemo(() => ({ ...clip, tracks: [] }), [clip]);
  const sides = [
    { name: motion.name, whole: () => projectOf(motion), anatomy: anatomies.motion, played: clip },
    { name: figure.name, whole: () => figure, anatomy: anatomies.figure, played: result ?? still },
  ];
  // Framing a side takes as long as laying out the dialog, so each of the three has a task of its own.
  const [framed, setFramed] = useState(0);
  useEffect(() => setFramed(Math.min(framed + 1, sides.length)), [framed]);
  const { time, ...playback } = usePlayback(clip.duration);
  return (
    <div class="monitor">
      <div class="pair">
        {sides.map(({ name, whole, ...side }, n) => (
          <figure key={n}>
            {n < framed ? (
              <Side {...side} whole={whole()} subject={clip} time={time} />
            ) : (
              <div class="preview">
                <div style={{ '--aspect': SHAPE.width / SHAPE.height }} />
              </div>
            )}
            <figcaption>{name}</figcaption>
          </figure>
        ))}
      </div>
      <div class="transport">
        <PlayButton {...playback} />
        <input
          type="range"
          aria-label="Time to preview"
          max={clip.duration}
          step="any"
          value={time}
          onInput={(event) => {
            playback.setPlaying(false);
            time.value = event.currentTarget.valueAsNumber;
          }}
        />
      </div>
    </div>
  );
}
