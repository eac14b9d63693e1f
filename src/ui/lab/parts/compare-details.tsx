import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { BackendName } from '../../../index.ts';
import { BACKEND_TITLES } from '../../backend-titles.ts';
import { formatCompact, formatCount } from '../../count.ts';
import type { Lab } from '../lab.ts';
import type { SweepRow } from '../method/sweep.ts';
import type { CompareResult } from '../results/results.ts';
import { advantageOf, formatTime } from '../results/summaries.ts';
import { Chart, type ChartSetup, COLORS, type Colors } from './chart.tsx';

const MEASURES = { median: 'Median', p95: '95th', p99: '99th', script: 'Script', gpu: 'GPU' } as const;
const MEASURE_NAMES = Object.keys(MEASURES) as (keyof typeof MEASURES)[];
const LINES = [
  { measure: 'median', title: 'median', width: 2.5, dash: [] },
  { measure: 'p95', title: '95th', width: 1, dash: [6, 4] },
  { measure: 'p99', title: '99th', width: 1, dash: [2, 4] },
] as const;

/** Ticks at `steps` times the powers of ten, or at the powers alone where those would crowd. */
function logAxis(steps: readonly number[], format: (tick: number) => string): ChartSetup['x'] {
  const ticks = [0.01, 0.1, 1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((decade) =>
    steps.map((step) => step * decade),
  );
  return {
    splits: (_, __, least, most) =>
      ticks.filter(
        (tick, index) => tick >= least && tick <= most && (most < 300 * least || index % steps.length === 0),
      ),
    filter: (_, shown) => shown,
    values: (_, shown) => shown.map(format),
  };
}

function chartSetup(backends: readonly BackendName[], colors: Colors): ChartSetup {
  const lines = backends.flatMap((backend) =>
    LINES.map(({ measure, title, width, dash }) => ({
      label: `${BACKEND_TITLES[backend]} ${title}`,
      stroke: colors[backend],
      width,
      dash: [...dash],
      points: { show: measure === 'median', size: 7, fill: colors[backend] },
    })),
  );
  return {
    series: [{}, ...lines],
    scales: {
      x: { time: false, distr: 3, range: (_, __, most) => [0.85, 1.25 * Math.max(most, 10)] },
      y: { distr: 3, range: (_, least, most) => [(least || 1) / 2, 2 * (most || 10)] },
    },
    x: logAxis([1], formatCompact),
    y: logAxis([1, 2, 5], (tick) => `${Number(tick.toPrecision(1))} ms`),
  };
}

interface RowsProps {
  readonly row: SweepRow;
  readonly backends: readonly BackendName[];
  readonly colors: Colors;
}

function Rows({ row, backends, colors }: RowsProps): JSX.Element {
  const advantage = advantageOf(row);
  return (
    <tbody>
      {backends.map((backend, index) => {
        const timing = row.timings[backend];
        return (
          <tr key={backend}>
            {index === 0 && (
              <th scope="rowgroup" rowSpan={backends.length}>
                {formatCount(row.count)}
              </th>
            )}
            <th scope="row" class="backend" style={{ color: colors[backend] }}>
              {BACKEND_TITLES[backend]}
              {advantage?.winner === backend && (
                <span class="note"> {advantage.ratio.toFixed(1)}× as fast</span>
              )}
            </th>
            {timing ? (
              [
                ...MEASURE_NAMES.map((name) => <td key={name}>{formatTime(timing[name])}</td>),
                <td key="frames">{timing.frames}</td>,
              ]
            ) : (
              <td class="note" colSpan={MEASURE_NAMES.length + 1}>
                Skipped: forecast to be too slow
              </td>
            )}
          </tr>
        );
      })}
    </tbody>
  );
}

function Comparison({
  result,
  colors,
}: {
  readonly result: CompareResult;
  readonly colors: Colors;
}): JSX.Element {
  const { backends, rows, size } = result;
  const setup = useMemo(() => chartSetup(backends, colors), [backends, colors]);
  const timed = rows.filter(({ timings }) => Object.keys(timings).length > 0);
  // A time too short for the clock reads 0, which has no place on a logarithmic axis.
  const lines = backends.flatMap((backend) =>
    LINES.map(({ measure }) => timed.map(({ timings }) => timings[backend]?.[measure] || null)),
  );
  return (
    <>
      <div class="card">
        <h3 class="caption">Frame time by count: lower is faster</h3>
        <Chart
          label="Frame time by count. The table has the same figures."
          setup={setup}
          data={[timed.map(({ count }) => count), ...lines]}
        />
      </div>
      <div class="card">
        <div class="scrolling">
          <table>
            <thead>
              <tr class="caption">
                <th>Count</th>
                <th class="backend">Back end</th>
                {[...Object.values(MEASURES), 'Frames'].map((title) => (
                  <th key={title}>{title}</th>
                ))}
              </tr>
            </thead>
            {rows.map((row) => (
              <Rows key={row.count} row={row} backends={backends} colors={colors} />
            ))}
          </table>
        </div>
        <p class="note">
          Frames of {size.join(' × ')} pixels, each timed alone until the GPU had finished, so the display's
          rate sets no limit. 95th and 99th are percentiles. Script and GPU are medians; a dash means no GPU
          timers.
        </p>
      </div>
    </>
  );
}

export function CompareDetails({ lab }: { readonly lab: Lab }): JSX.Element | null {
  const result = lab.runner.results.value.compare;
  return result ? <Comparison result={result} colors={COLORS[lab.theme.value]} /> : null;
}
