import type { Vec3 } from 'rigstage';

export const SPACING = 1.6;

/**
 * A goal for each of `positions`, xyz each, in rings around a point on the floor. The leader takes the middle and the
 * nearest take the inner rings. Within a ring they keep their order, so that few paths cross.
 */
export function formRings(positions: Float32Array, [x, , z]: Vec3, leader?: number): Float32Array {
  const queue = Array.from({ length: positions.length / 3 }, (_, member) => {
    const [across, along] = [positions[3 * member] - x, positions[3 * member + 2] - z];
    const distance = member === leader ? -1 : Math.hypot(across, along);
    return { member, distance, bearing: Math.atan2(across, along) };
  }).sort((a, b) => a.distance - b.distance);

  const goals = new Float32Array(positions.length);
  for (let ring = 0, first = 0; first < queue.length; ring++) {
    const members = queue.slice(first, first + (6 * ring || 1)).sort((a, b) => a.bearing - b.bearing);
    for (const [place, { member }] of members.entries()) {
      const bearing = 2 * Math.PI * ((place + 0.5) / members.length - 0.5);
      goals.set(
        [x + SPACING * ring * Math.sin(bearing), 0, z + SPACING * ring * Math.cos(bearing)],
        3 * member,
      );
    }
    first += members.length;
  }
  return goals;
}
