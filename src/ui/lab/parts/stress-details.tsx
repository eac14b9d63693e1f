import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { BackendName } from '../../../index.ts';
import { BACKEND_TITLES } from '../../backend-titles.ts';
import { formatCount, formatMeasure } from '../../count.ts';
import type { Lab } from '../lab.ts';
import { HISTORY } from '../live-meter.ts';
import type { LiveResult } from '../results/results.ts';
import { formatTime } from '../results/summaries.ts';
import { Chart, type ChartSetup, COLORS, type Colors } from './chart.tsx';
import { Terms } from './terms.tsx';

function chartSetup(backend: BackendName, fps: string, colors: Colors): ChartSetup {
  const points = { show: false };
  return {
    series: [
      {},
      { label: 'Frame', stroke: colors[backend], fill: `${colors[backend]}1c`, width: 2, points },
      { label: 'Script', stroke: colors.script, width: 1.5, points },
      { label: `${fps} fps`, stroke: colors.muted, dash: [5, 5], points },
    ],
    scales: {
      x: { time: false, range: [-HISTORY, 0] },
      y: { range: (_, __, most) => [0, 1.15 * (most || 20)] },
    },
    x: {
      incrs: [5, 10, 15],
      values: (_, ticks) => ticks.map((tick) => (tick === 0 ? 'now' : `−${-tick} s`)),
    },
    y: { values: (_, ticks) => ticks.map((tick) => `${tick} ms`) },
  };
}

function figuresOf(live: LiveResult | undefined): Record<string, string> {
  const stats = live?.stats;
  const count = (value: number | undefined): string => (value === undefined ? '–' : formatCount(value));
  return {
    'Frame rate': formatMeasure(stats?.fps, 'fps'),
    'Frame time': formatTime(stats?.frameTime),
    Script: formatTime(stats?.scriptTime),
    Visible: count(stats?.visible),
    'Hardware meshes': count(stats && stats.visible - stats.impostors - stats.computeRasterized),
    'Compute meshes': count(stats?.computeRasterized),
    Impostors: count(stats?.impostors),
    Triangles: count(stats?.triangles),
    'Draw calls': count(stats?.drawCalls),
  };
}

function Passes({ lab }: { readonly lab: Lab }): JSX.Element {
  const passes = Object.entries(lab.runner.results.value.live?.passes ?? {});
  const longest = Math.max(...passes.map(([, time]) => time), 0.001);
  return (
    <div class="card">
      <h3 class="caption">GPU passes</h3>
      <dl class="passes" style={{ '--bar': COLORS[lab.theme.value][lab.api.backend] }}>
        {passes.map(([name, time]) => (
          <div key={name} style={{ '--share': time / longest }}>
            <dt>{name}</dt>
            <dd>{formatTime(time)}</dd>
          </div>
        ))}
      </dl>
      <p class="note">
        {lab.api.hasTimers
          ? "By the GPU's own clock, of one frame every few seconds."
          : `This browser gives no GPU timers for ${BACKEND_TITLES[lab.api.backend]}.`}
      </p>
    </div>
  );
}

export function StressDetails({ lab }: { readonly lab: Lab }): JSX.Element {
  const { backend } = lab.api;
  const { fps } = lab.settings.value;
  const { live, most = [] } = lab.runner.results.value;
  const history = lab.runner.meter.history.value;
  const now = history.at(-1)?.at ?? 0;
  const colors = COLORS[lab.theme.value];
  const setup = useMemo(() => chartSetup(backend, fps, colors), [backend, fps, colors]);
  // The first column holds only the target, so that its line spans the chart from the start.
  const data: [number[], ...(number | null)[][]] = [
    [-HISTORY, ...history.map(({ at }) => at - now)],
    [null, ...history.map(({ frameTime }) => frameTime)],
    [null, ...history.map(({ scriptTime }) => scriptTime)],
    Array(history.length + 1).fill(1000 / Number(fps)),
  ];
  const found = most.map(({ backend, fps, count }) => [
    `${BACKEND_TITLES[backend]} at ${fps} fps`,
    count > 0 ? formatCount(count) : 'None',
  ]);
  return (
    <>
      <Terms class="card figures" terms={figuresOf(live)} />
      <div class="pair">
        <div class="card">
          <h3 class="caption">Frame time</h3>
          <Chart label={`Frame and script time over the last ${HISTORY} seconds`} setup={setup} data={data} />
        </div>
        <Passes lab={lab} />
      </div>
      {found.length > 0 && (
        <div class="card">
          <h3 class="caption">The most found</h3>
          <Terms class="figures" terms={Object.fromEntries(found)} />
        </div>
      )}
    </>
  );
}
