import './valid-language.ts';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import type { Theme } from '../../theme.ts';
import 'uplot/dist/uPlot.min.css';

const HEIGHT = 200;
export const COLORS = {
  dark: { webgpu: '#ffb454', webgl2: '#6cc5ff', script: '#8fe0a8', muted: '#9ba4b8' },
  light: { webgpu: '#b85a00', webgl2: '#1769c2', script: '#23803f', muted: '#586174' },
};
export type Colors = (typeof COLORS)[Theme];

export interface ChartSetup {
  /** The first is the x axis. */
  readonly series: uPlot.Series[];
  readonly scales: uPlot.Scales;
  readonly x: uPlot.Axis;
  readonly y: uPlot.Axis;
}

interface ChartProps {
  readonly label: string;
  /** A new object makes a new chart. */
  readonly setup: ChartSetup;
  readonly data: uPlot.AlignedData;
}

function dashStyle({ dash = [] }: uPlot.Series): string {
  if (dash.length === 0) return 'solid';
  return dash[0] > 2 ? 'dashed' : 'dotted';
}

export function Chart({ label, setup, data }: ChartProps): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot>(null);

  useLayoutEffect(() => {
    const element = host.current as HTMLElement;
    const size = (): { width: number; height: number } => ({ width: element.clientWidth, height: HEIGHT });
    const style = getComputedStyle(element);
    const look: uPlot.Axis = {
      stroke: style.getPropertyValue('--muted'),
      font: `12px ${style.fontFamily}`,
      grid: { stroke: style.getPropertyValue('--line'), width: 1 },
      ticks: { show: false },
    };
    const { series, scales, x, y } = setup;
    const axes = [
      { ...look, size: 28, ...x },
      { ...look, size: 60, ...y },
    ];
    const markers: uPlot.Legend.Markers = { width: 2, dash: (_, index) => dashStyle(series[index]) };
    const legend = { live: false, markers };
    const plot = new uPlot(
      { ...size(), series, scales, axes, cursor: { show: false }, legend },
      undefined,
      element,
    );
    chart.current = plot;
    const observer = new ResizeObserver(() => plot.setSize(size()));
    observer.observe(element);
    return () => {
      observer.disconnect();
      plot.destroy();
    };
  }, [setup]);
  useLayoutEffect(() => chart.current?.setData(data), [setup, data]);

  return <div class="chart" role="img" aria-label={label} ref={host} />;
}
