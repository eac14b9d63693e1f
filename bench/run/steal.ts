import { readFile } from 'node:fs/promises';

/** The share of CPU time that the host gave to other machines between two readings of /proc/stat. */
export function stealBetween(before: string, after: string): number {
  // User, nice, system, idle, iowait, irq, softirq, steal. The guest columns after these repeat user time.
  const [from, to] = [before, after].map((text) => text.split(/\s+/).slice(1, 9).map(Number));
  const ticks = to.map((value, column) => value - from[column]);
  const total = ticks.reduce((sum, value) => sum + value, 0);
  return total > 0 ? ticks[7] / total : 0;
}

const MAX_STEAL = 0.05;
const ATTEMPTS = 4;

/** Empty where the system does not tell. */
const readTicks = (): Promise<string> => readFile('/proc/stat', 'utf8').catch(() => '');

/** Runs a round again while steal passes 5%. If it always does, gives the calmest attempt, marked as disturbed. */
export async function withoutSteal<T>(
  round: () => Promise<T>,
  read: () => Promise<string> = readTicks,
): Promise<{ outcome: T; disturbed: boolean }> {
  const attempts: { outcome: T; steal: number }[] = [];
  while (attempts.length < ATTEMPTS) {
    const before = await read();
    const outcome = await round();
    const steal = stealBetween(before, await read());
    if (steal <= MAX_STEAL) return { outcome, disturbed: false };
    attempts.push({ outcome, steal });
  }
  return { outcome: attempts.sort((a, b) => a.steal - b.steal)[0].outcome, disturbed: true };
}
