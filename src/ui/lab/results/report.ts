import type { BackendName } from '../../../index.ts';
import type { Device } from '../device.ts';
import { gpuTime, type Timing } from '../method/timing.ts';
import { type Settings, sceneOf } from '../settings.ts';
import type { Results, Size } from './results.ts';

export type Cell = string | number | undefined;

function toField(cell: Cell): string {
  if (cell === undefined) return '';
  if (typeof cell === 'number') return Number.isFinite(cell) ? String(Number(cell.toFixed(6))) : '';
  // A spreadsheet would run text that starts like a formula, even where it splits fields at semicolons or tabs.
  const text = cell.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** As in RFC 4180. */
export function toCsv(rows: readonly (readonly Cell[])[]): string {
  return rows.map((row) => `${row.map(toField).join(',')}\r\n`).join('');
}

const COLUMNS = [
  'test',
  'figure',
  'backend',
  'count',
  'target_fps',
  'frames',
  'mean_ms',
  'median_ms',
  'p95_ms',
  'p99_ms',
  'script_ms',
  'gpu_ms',
  'differing_share',
  'note',
  'width',
  'height',
  'camera',
  'detail',
  'antialias',
  'rasterizer',
  'shading',
  'exposure',
  'adapter',
  'browser',
  'date',
] as const;

type Row = Partial<Record<(typeof COLUMNS)[number], Cell>>;

/** Results, with all that is needed to judge or repeat them. */
export interface Report {
  readonly date: string;
  /** The name of the figure, which may come from a file. */
  readonly figure: string;
  readonly settings: Settings;
  readonly device: Device;
  readonly results: Results;
}

function timingCells({ frames, median, p95, p99, script, gpu }: Timing): Row {
  return { frames, median_ms: median, p95_ms: p95, p99_ms: p99, script_ms: script, gpu_ms: gpu };
}

function rowsOf({ results: { live, most = [], compare, split }, device }: Report): Row[] {
  const rows: Row[] = [];
  const add = (test: string, [width, height]: Size, backend: BackendName | undefined, cells: Row): void => {
    const adapter = device.apis.find((api) => api.backend === backend)?.adapter;
    rows.push({ test, width, height, backend, adapter, ...cells });
  };
  if (live) {
    const { members, visible, frameTime, scriptTime } = live.stats;
    const gpu = gpuTime({ frameTime, scriptTime, passes: live.passes });
    add('stress', live.size, live.backend, {
      count: members,
      mean_ms: frameTime,
      script_ms: scriptTime,
      gpu_ms: gpu,
      note: visible < members ? `${visible} in view` : undefined,
    });
  }
  for (const { size, backend, count, fps, timing } of most) {
    const note = count === 0 ? 'one member misses the target' : undefined;
    add('most', size, backend, { count, target_fps: fps, note, ...timingCells(timing) });
  }
  if (compare) {
    for (const { count, timings } of compare.rows) {
      for (const backend of compare.backends) {
        const timing = timings[backend];
        add('compare', compare.size, backend, {
          count,
          ...(timing ? timingCells(timing) : { note: 'skipped as too slow' }),
        });
      }
    }
  }
  if (split) add('split', split.size, undefined, { count: split.count, differing_share: split.share });
  return rows;
}

/** A row for each measurement, each complete in itself, so that the files of several devices can be joined. */
export function reportToCsv(report: Report): string {
  const { figure, date, settings, device } = report;
  const shared: Row = { ...sceneOf(settings), figure, date, browser: device.browser };
  const rows = rowsOf(report).map((row) => COLUMNS.map((column) => row[column] ?? shared[column]));
  return toCsv([COLUMNS, ...rows]);
}

export function reportToJson(report: Report): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}
