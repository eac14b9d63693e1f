// What lies under the pointer, and so what a click or a drag there does.

import type { PickResult } from '../../../../index.ts';
import { limbEnds, limbOf } from '../../../../project/posing/limbs.ts';
import { originOf } from '../../../../project/posing/model-space.ts';
import { setPivot } from '../../../../project/rigging/rest-edits.ts';
import type { Vec3 } from '../../../../rig/rig.ts';
import { distanceBetween, nearestOf, type Point, toScreen } from '../screen.ts';
import type { ViewportState } from '../viewport-state.ts';
import { type Grab, grabCourse, grabHandle, grabLimb, grabView } from './drags.ts';
import { handleAt, isGizmoTool } from './gizmo-handles.ts';

/** Pixels from the middle of a joint's dot, and of the ring on a hand or foot, at which the pointer is on it. */
const DOT_HIT_RADIUS = 7;
export const END_RADIUS = 11;

function jointAt(
  { studio, camera }: ViewportState,
  joints: Iterable<number>,
  point: Point,
  radius: number,
): number | undefined {
  const distanceOf = (joint: number): number => {
    const shown = toScreen(camera.view.value, originOf(studio.displayed.worlds.value[joint]));
    return shown ? distanceBetween(shown, point) : Infinity;
  };
  return nearestOf(joints, distanceOf, radius);
}

/** The hands and feet that show a ring to pull. */
export const pullableEnds = ({ studio }: ViewportState): readonly number[] =>
  studio.tool.value === 'ik' && !studio.playing.value ? limbEnds(studio.project.value.joints) : [];

/** A stage that fails says so itself. */
async function surfaceAt({ studio }: ViewportState, point: Point): Promise<PickResult | undefined> {
  const joints = studio.project.value.joints.length;
  const hit = await studio.stage.value?.pick(...point).catch(() => null);
  return (joints === studio.project.value.joints.length && hit) || undefined;
}

function pull(viewport: ViewportState, joint: number, touched?: Vec3): Grab | undefined {
  const limb = limbOf(viewport.studio.project.value.joints, joint);
  const held = limb?.end === undefined ? touched : originOf(viewport.studio.displayed.worlds.value[limb.end]);
  return limb && held && grabLimb(viewport, limb, held);
}

/** The gizmo's handle, or the ring on a hand or foot, that is at a point. */
export function gripAt(
  viewport: ViewportState,
  point: Point,
): { name: string; grab: Grab | undefined } | undefined {
  const gizmo = viewport.gizmo.value;
  const handle = gizmo && handleAt(gizmo, point);
  if (handle) return { name: handle.name, grab: grabHandle(viewport, gizmo, handle) };
  const end = jointAt(viewport, pullableEnds(viewport), point, END_RADIUS + 3);
  return end === undefined ? undefined : { name: `end ${end}`, grab: pull(viewport, end) };
}

/** What a drag with the main button does from here. Undefined orbits. */
export function toolGrab(viewport: ViewportState, point: Point): Grab | Promise<Grab> | undefined {
  const { tool, active, playing, notices } = viewport.studio;
  if (tool.value === 'course') {
    if (active.value !== undefined) return grabCourse(viewport, active.value);
    return () => {
      notices.say('Choose a joint first: press a digit, or click a part.');
      return () => undefined;
    };
  }
  const grab = gripAt(viewport, point)?.grab;
  if (grab || tool.value !== 'ik' || playing.value) return grab;
  return surfaceAt(viewport, point).then(
    (hit) => (hit?.member === 0 && pull(viewport, hit.joint, hit.point)) || grabView(viewport),
  );
}

/** Selects what is there. With the pivot tool, a click on the selected part, or on any with Alt, places its pivot. */
export async function clickAt(
  viewport: ViewportState,
  point: Point,
  { shiftKey, altKey }: MouseEvent,
): Promise<void> {
  const { studio } = viewport;
  const dotted = viewport.showsSkeleton.value ? studio.project.value.joints.keys() : pullableEnds(viewport);
  const dot = jointAt(viewport, dotted, point, DOT_HIT_RADIUS);
  const hit = await surfaceAt(viewport, point);
  const active = studio.active.value;
  if (studio.tool.value === 'pivot' && active !== undefined && hit?.member === 0 && !shiftKey) {
    const hasSurface = studio.project.value.parts.some(({ joint, skin }) =>
      (skin?.joints ?? [joint]).includes(active),
    );
    if (hit.joint === active || altKey || !hasSurface)
      return studio.edit('place the pivot', (project) => setPivot(project, active, hit.point));
  }
  const joint = dot ?? hit?.joint;
  if (joint === undefined) {
    // The Course tool always has a joint to turn.
    if (!shiftKey && studio.tool.value !== 'course') studio.select([]);
    return;
  }
  // A gizmo shows only on a figure that stands still.
  if (isGizmoTool(studio.tool.value)) studio.pause();
  if (shiftKey) studio.toggleSelected(joint);
  else studio.select([joint]);
}
