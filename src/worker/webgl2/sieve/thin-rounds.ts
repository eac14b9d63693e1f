import { NOBODY } from '../../shortcut-trial.ts';
import type { PosedRound, Run } from '../gl-roster.ts';

/** Keeps one in `thinning` of the members, and at least one, however small their runs are. */
export function thinRounds(rounds: readonly PosedRound[], thinning: number): PosedRound[] {
  let members = 0;
  const taken = (): number => (thinning === NOBODY ? 0 : Math.ceil(members / thinning));
  const thin = (run: Run): Run => {
    const before = taken();
    members += run.count;
    // A thinned crowd hides too little to repay its waves.
    return { ...run, count: taken() - before, near: thinning > 1 ? 0 : run.near };
  };
  return rounds.map((round) => ({ ...round, runs: round.runs.map(thin) }));
}
