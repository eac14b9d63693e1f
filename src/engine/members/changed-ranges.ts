type Range = [first: number, end: number];

/** Uploading so many unchanged members costs less than starting another upload. */
const GAP = 8;
/** With more ranges than this, one upload of them all is cheaper. */
const MOST_RANGES = 2048;

/** The runs of members that edits have touched, so that an upload follows what changed and not what lies between. */
export class ChangedRanges {
  #ranges: Range[] = [];

  add(first: number, end: number): void {
    this.#ranges.push([first, end]);
    if (this.#ranges.length <= 2 * MOST_RANGES) return;
    this.#ranges = this.take();
  }

  /** In order, with none that overlap. It leaves none behind. */
  take(): Range[] {
    const joined: Range[] = [];
    for (const range of this.#ranges.splice(0).sort((a, b) => a[0] - b[0])) {
      const last = joined.at(-1);
      if (last && range[0] <= last[1] + GAP) last[1] = Math.max(last[1], range[1]);
      else joined.push(range);
    }
    return joined.length > MOST_RANGES ? [[joined[0][0], joined[joined.length - 1][1]]] : joined;
  }
}
