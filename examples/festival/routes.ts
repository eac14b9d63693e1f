// Where people stand when they are sent somewhere, and how they get there without walking through houses.
import { RADIANS } from './art/shapes.ts';
import { distance, isOpen, nearestStreet, type Point, polar, ROAD_WIDTH, SQUARE, TOWN } from './map.ts';

const GOLDEN_ANGLE = 137.508;

/** So many open places around a spot, a metre or so apart, like the seeds of a sunflower. */
export function placesAround([x, z]: Point, count: number): Point[] {
  const places: Point[] = [];
  for (let seed = 0; places.length < count; seed++) {
    const [across, along] = polar(0.62 * Math.sqrt(seed), GOLDEN_ANGLE * seed);
    if (isOpen([x + across, z + along])) places.push([x + across, z + along]);
  }
  return places;
}

function isClear(from: Point, to: Point): boolean {
  const steps = Math.ceil(distance(from, to) / 3);
  for (let step = 1; step < steps; step++) {
    const [x, z] = from.map((start, axis) => start + ((to[axis] - start) * step) / steps);
    if (!isOpen([x, z])) return false;
  }
  return true;
}

/** The corners between a point and the square: the two ends of the nearest street, or those that are still ahead. */
function wayIn(point: Point, lane: number): Point[] {
  return [TOWN, SQUARE]
    .filter((edge) => edge < Math.hypot(...point))
    .map((edge) => (edge === TOWN ? edge + 5 : edge - 4))
    .map((radius) => polar(radius, nearestStreet(point) + (lane * (ROAD_WIDTH - 2)) / radius / RADIANS));
}

/** Straight if nothing is in the way, and otherwise through the square. `lane` is from -0.5 to 0.5 across a street. */
export function route(from: Point, to: Point, lane: number): Point[] {
  return isClear(from, to) ? [to] : [...wayIn(from, lane), ...wayIn(to, -lane).reverse(), to];
}
