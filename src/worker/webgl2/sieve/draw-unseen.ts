import type { Frame, TrialResult } from '../../backend.ts';
import { trianglesOf } from '../gl-roster.ts';
import type { WebGl2Backend } from '../webgl2-backend.ts';
import type { Sieve } from './sieve.ts';
import { thinRounds } from './thin-rounds.ts';

/** A frame of the sieve's trial, with one in `thinning` of the members. A sieve that finds no memory takes for ever. */
export async function drawUnseen(
  backend: WebGl2Backend,
  frame: Frame,
  sieve: Sieve | undefined,
  thinning: number,
): Promise<TrialResult> {
  const { roster, painter } = backend;
  backend.reportErrors();
  sieve?.setRoster(roster.roster);
  roster.update(frame.time);
  const rounds = thinRounds(roster.plan('camera', frame, frame.blended).rounds, thinning);
  await backend.finished();
  const started = performance.now();
  // The floor would cost both ways the same, and hide their difference.
  backend.submit(painter.drawRounds({ ...frame, scenery: undefined }, rounds, sieve));
  await backend.finished();
  const time = performance.now() - started;
  backend.steps?.takeLateWork();
  const hasFailed = sieve && backend.takeErrors().length > 0;
  if (hasFailed) sieve.release();
  return { time: hasFailed ? Infinity : time, triangles: trianglesOf(rounds.flatMap(({ runs }) => runs)) };
}
