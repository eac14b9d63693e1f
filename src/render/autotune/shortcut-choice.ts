import { FEWEST_TRIANGLES, type Frame, type TrialResult, type Tuning } from '../backend.ts';

/** A back end's second way of drawing, which pays only on some devices. */
export interface Contest<Shortcut> {
  /** Gets it ready for the present roster. It gives nothing, or rejects, if the device cannot do it. */
  prepare(): Promise<Shortcut | undefined>;
  /** Draws, unseen, one in `thinning` of the members that it could take. */
  draw(frame: Frame, shortcut: Shortcut | undefined, thinning: number): Promise<TrialResult>;
}

/** Frames are drawn the plain way, until a trial shows that the shortcut is faster here. */
export class ShortcutChoice<Shortcut extends { release(): void }> implements Tuning {
  chosen: Shortcut | undefined;
  triangles = 0;
  readonly #contest: Contest<Shortcut>;
  #refused = false;
  #triedView: object | undefined;

  constructor(contest: Contest<Shortcut>) {
    this.#contest = contest;
  }

  /** A new roster has so many triangles that the shortcut could take. */
  expect(triangles: number): void {
    this.triangles = triangles;
    this.#triedView = undefined;
  }

  isDue({ view }: Frame): boolean {
    return !this.chosen && !this.#refused && view !== this.#triedView && this.triangles >= FEWEST_TRIANGLES;
  }

  async prepare(): Promise<Shortcut | undefined> {
    const shortcut = await this.#contest.prepare().catch(() => undefined);
    this.#refused = !shortcut;
    return shortcut;
  }

  /** Takes the shortcut without a trial, if the device can. */
  async force(): Promise<void> {
    this.chosen = await this.prepare();
  }

  async run(frame: Frame): Promise<void> {
    this.#triedView = frame.view;
    const { shortcutWins } = await import('./shortcut-trial.ts');
    let shortcut: Shortcut | undefined;
    const wins = await shortcutWins(async (isUsed, thinning) => {
      // Most trials end before they need it, and so never wait for it to compile.
      if (isUsed && !this.#refused) shortcut ??= await this.prepare();
      return this.#contest.draw(frame, isUsed ? shortcut : undefined, thinning);
    }, this.triangles);
    if (wins) this.chosen = shortcut;
    else shortcut?.release();
  }
}
