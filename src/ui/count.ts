const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });

/** Such as 10K. */
export function formatCompact(count: number): string {
  return COMPACT.format(count);
}

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

/** The nearest count from 1 to `most`. Undefined for text that is no number. */
export function parseCount(text: string | null, most: number): number | undefined {
  const count = Math.round(Number.parseFloat(text ?? ''));
  return Number.isNaN(count) ? undefined : Math.min(Math.max(count, 1), most);
}

/** Small values keep a decimal. */
export function formatMeasure(value: number | undefined, unit: string): string {
  return value ? `${value < 20 ? value.toFixed(1) : formatCount(Math.round(value))} ${unit}` : '–';
}
