import type { JSX } from 'preact';
import { formatCount } from '../count.ts';
import type { Viewer } from './viewer.ts';

/** Small values keep a decimal. */
function formatMeasure(value: number | undefined, unit: string): string {
  return value ? `${value < 20 ? value.toFixed(1) : formatCount(Math.round(value))} ${unit}` : '–';
}

export function Readout({ viewer }: { readonly viewer: Viewer }): JSX.Element {
  const stats = viewer.stats.value;
  const figures = {
    'Frame rate': stats?.playing === false && !stats.fps ? 'Paused' : formatMeasure(stats?.fps, 'fps'),
    'Frame time': formatMeasure(stats?.frameTime, 'ms'),
    Visible: stats?.members ? `${formatCount(stats.visible)} of ${formatCount(stats.members)}` : '–',
  };
  return (
    <dl class="readout floating">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt class="note">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
