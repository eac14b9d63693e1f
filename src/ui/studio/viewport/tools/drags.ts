// The drags that edit. Each works from how things stood when it began, so that nothing drifts.

import { vec3n as vec3 } from 'wgpu-matrix';
import { compile } from '../../../../project/compile.ts';
import { rotationValues } from '../../../../project/curves/rotation-values.ts';
import { type Address, AXES, type ChannelValue, valueAt } from '../../../../project/keys/channels.ts';
import { facingAt } from '../../../../project/posing/facing.ts';
import type { Limb } from '../../../../project/posing/limbs.ts';
import {
  type Placements,
  type Posed,
  shiftedTranslation,
  topmost,
  turnedRotation,
} from '../../../../project/posing/model-space.ts';
import { solveTwoBoneIk } from '../../../../project/posing/two-bone-ik.ts';
import type { Project } from '../../../../project/project.ts';
import { partsOf, stretchParts } from '../../../../project/rigging/look-edits.ts';
import { figureSize } from '../../../../project/rigging/part-bounds.ts';
import { setPivot, setRests } from '../../../../project/rigging/rest-edits.ts';
import { pivotOf, toVec3 } from '../../../../project/rigging/rest-pose.ts';
import type { Vec3 } from '../../../../rig/rig.ts';
import { cameraAxes, moved, subtract } from '../../../../view/camera.ts';
import type { Studio } from '../../studio.ts';
import { onPlane, type Point } from '../screen.ts';
import type { ViewportState } from '../viewport-state.ts';
import type { Gizmo, Handle } from './gizmo-handles.ts';
import { followHandle, type Motion, rounded, SNAP_DEGREES, snapped } from './gizmo-motion.ts';

/** Follows the pointer, and tells in a few words what it has done. */
export type Drag = (to: Point, snaps: boolean) => string | undefined;
/** Begins a drag at the point that was pressed. Its edits pass `gesture`. */
export type Grab = (from: Point, gesture: object) => Drag;

const LABELS = { shift: 'move the joint', turn: 'turn the joint', scale: 'scale the joint' };

function placementsFor(posed: Posed, joints: readonly number[], motion: Motion): Placements {
  const place = (joint: number) => {
    if (motion.kind === 'shift') return { translation: shiftedTranslation(posed, joint, motion.shift) };
    if (motion.kind === 'turn') return { rotation: turnedRotation(posed, joint, motion.turn) };
    return { scale: toVec3(vec3.multiply(Array.from(posed.pose[joint].scale), [...motion.factors])) };
  };
  return new Map(joints.map((joint) => [joint, place(joint)]));
}

function pose(studio: Studio, label: string, placements: Placements, gesture: object): void {
  const { project, displayed, playhead } = studio;
  const values = [...placements].flatMap(([joint, { translation, rotation, scale }]): ChannelValue[] => [
    ...(translation ? [{ joint, property: 'translation', value: translation } as const] : []),
    ...(rotation
      ? rotationValues(project.value.joints, displayed.clip.value, playhead.value, joint, rotation)
      : []),
    ...(scale ? [{ joint, property: 'scale', value: scale } as const] : []),
  ]);
  if (values.length > 0) studio.setValues(label, values, gesture);
}

export function grabHandle({ studio, camera, posed }: ViewportState, gizmo: Gizmo, handle: Handle): Grab {
  return (from, gesture) => {
    const [project, start, selection] = [studio.project.value, posed.value, studio.selection.value];
    const active = selection.at(-1) as number;
    const joints = topmost(project.joints, selection);
    const hasShape = project.parts.some(({ joint, skin }) => joint === active && !skin);
    const step = 10 ** Math.floor(Math.log10(figureSize(project) / 10));
    const follow = followHandle({ gizmo, handle, view: camera.view.value, from, step });
    const rest = (motion: Motion): Project => {
      // An uneven scale would skew the joint's children when they turn, so it goes to the joint's own parts.
      if (motion.kind === 'scale' && !motion.isEven && hasShape)
        return stretchParts(project, partsOf(project, selection), motion.factors);
      return setRests(project, placementsFor(start, joints, motion));
    };
    return (to, snaps) => {
      const motion = follow(to, snaps);
      if (!motion) return undefined;
      if (gizmo.tool === 'pivot' && motion.kind === 'shift') {
        const point = moved(pivotOf(project.joints, active), motion.shift, 1);
        studio.edit('move the pivot', () => setPivot(project, active, point), gesture);
      } else if (studio.mode.value === 'rig') studio.edit(LABELS[motion.kind], () => rest(motion), gesture);
      else pose(studio, LABELS[motion.kind], placementsFor(start, joints, motion), gesture);
      return motion.readout;
    };
  };
}

/** Pulls the point `held` of a limb across the view. */
export function grabLimb({ studio, camera, posed }: ViewportState, limb: Limb, held: Vec3): Grab {
  return (from, gesture) => {
    const [start, view] = [posed.value, camera.view.value];
    const { forward } = cameraAxes(view.camera);
    const facing = facingAt(compile(studio.project.peek()), start, limb);
    const pressed = onPlane(view, from, held);
    studio.select([limb.end ?? limb.lower ?? limb.upper]);
    return (to) => {
      const met = onPlane(view, to, held);
      if (!met || !pressed) return undefined;
      pose(
        studio,
        'pull the limb',
        solveTwoBoneIk(start, limb, held, moved(held, subtract(met, pressed), 1), forward, facing),
        gesture,
      );
      return [limb.upper, limb.lower].flatMap((joint) => start.joints[joint ?? -1]?.name ?? []).join(' and ');
    };
  };
}

/** What the Course tool turns, and the degrees at which it stands. */
export function courseAngle({ studio, courseAxis }: ViewportState, joint: number): [Address, number] {
  const address = { joint, property: 'angle', axis: AXES[courseAxis.value] } as const;
  return [
    address,
    valueAt(studio.project.value.joints, studio.displayed.clip.value, address, studio.playhead.value)[0],
  ];
}

/** A degree for each pixel to the right. */
export function grabCourse(viewport: ViewportState, joint: number): Grab {
  return (from, gesture) => {
    const [address, start] = courseAngle(viewport, joint);
    return (to, snaps) => {
      const degrees = snapped(start + to[0] - from[0], SNAP_DEGREES, snaps);
      viewport.studio.setValues('turn the joint', [{ ...address, value: [degrees] }], gesture);
      return `${rounded(degrees)}°`;
    };
  };
}

/** Half a turn for the view's height. The scene follows the pointer, so the eye goes the other way. */
export function grabView({ camera }: ViewportState): Grab {
  return (from) => {
    let last = from;
    return (to) => {
      const rate = 180 / camera.size.value[1];
      camera.steer({ orbit: [(last[0] - to[0]) * rate, (to[1] - last[1]) * rate] });
      last = to;
      return undefined;
    };
  };
}
