import type { Clip } from '../clip.ts';
import { distanceOf, type Trace, type Tracer } from './trace-joints.ts';

/** Degrees. A clip that turns less than this from start to end goes in a straight line, and sways about that. */
const STRAIGHT = 30;
/** Of the figure's size. A root that ends nearer than this to its start has gone nowhere. */
const NOWHERE = 0.02;

export const isTurning = ({ yaw }: Trace): boolean => Math.abs(yaw[yaw.length - 1]) > STRAIGHT;

/** The trace of the highest joint that takes the figure somewhere, or turns it, from a clip's start to its end. */
export function traceRoot(tracer: Tracer, clip: Clip, steps: number): Trace | undefined {
  const { trunk, legs, size } = tracer;
  return tracer.trace(clip, trunk, steps).find((trace, index) => {
    const joint = trunk[index];
    const shifts = clip.tracks.some((track) => track.joint === joint && track.property === 'translation');
    // A spine may end up twisted, though the figure has not turned.
    return (
      (legs.includes(joint) && isTurning(trace)) ||
      (shifts && distanceOf(trace, 0, steps) > NOWHERE * size + 1e-9)
    );
  });
}
