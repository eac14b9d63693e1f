export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

/** The nearest count from 1 to `most`. Undefined for text that is no number. */
export function parseCount(text: string | null, most: number): number | undefined {
  const count = Math.round(Number.parseFloat(text ?? ''));
  return Number.isNaN(count) ? undefined : Math.min(Math.max(count, 1), most);
}
