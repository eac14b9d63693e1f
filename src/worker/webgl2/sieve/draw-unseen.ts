import type { Frame, TrialResult } from '../../backend.ts';
import { type Run, trianglesOf } from '../gl-roster.ts';
import type { WebGl2Backend } from '../webgl2-backend.ts';
import type { Sieve } from './sieve.ts';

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
  // A thinned crowd hides too little to repay its waves.
  const thin = (run: Run): Run =>
    thinning > 1 ? { ...run, count: Math.round(run.count / thinning), near: 0 } : run;
  const rounds = roster
    .plan('camera', frame, frame.blended)
    .rounds.map((round) => ({ ...round, runs: round.runs.map(thin) }));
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
