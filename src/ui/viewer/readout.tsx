import type { JSX } from 'preact';
import { formatCount, formatMeasure } from '../count.ts';
import { Terms } from '../terms.tsx';
import type { Viewer } from './viewer.ts';

export function Readout({ viewer }: { readonly viewer: Viewer }): JSX.Element {
  const stats = viewer.stats.value;
  const figures = {
    'Frame rate': stats?.playing === false && !stats.fps ? 'Paused' : formatMeasure(stats?.fps, 'fps'),
    'Frame time': formatMeasure(stats?.frameTime, 'ms'),
    Visible: stats?.members ? `${formatCount(stats.visible)} of ${formatCount(stats.members)}` : '–',
  };
  return <Terms class="readout floating" terms={figures} />;
}
