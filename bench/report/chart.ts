import { CONFIGURATIONS, GPUS } from '../configurations.ts';
import { type Cell, cellName } from '../run/results.ts';
import { leadOf, TARGETS } from './targets.ts';

const [LEFT, PLOT, RIGHT, ROW] = [160, 560, 30, 26];
/** From Okabe and Ito's palette, which people with any colour vision can tell apart. */
const COLOURS = ['#0072b2', '#56b4e9', '#d55e00', '#e69f00', '#009e73', '#cc79a7', '#000000'];

/** An SVG of the lead in each headline cell: a row a cell, and a dot for each configuration and GPU, on a log scale. */
export function drawChart(all: readonly Cell[]): string {
  const cells = all.filter(({ group }) => group === 'headline');
  const rows = [...new Set(cells.map(cellName))];
  const series = TARGETS.map(({ gpu, ours }) => ({
    label: `${CONFIGURATIONS[ours].label}, on ${GPUS[gpu]}`,
    dots: cells.flatMap((cell) => {
      const lead = cell.gpu === gpu ? leadOf(cell, ours) : undefined;
      return lead ? [{ row: rows.indexOf(cellName(cell)), power: Math.log2(lead) }] : [];
    }),
  })).filter(({ dots }) => dots.length > 0);
  const powers = series.flatMap(({ dots }) => dots.map(({ power }) => power));
  const [low, high] = [Math.floor(Math.min(-1, ...powers)), Math.ceil(Math.max(1, ...powers))];
  const top = 44 + 20 * Math.ceil(series.length / 2);
  const [width, bottom] = [LEFT + PLOT + RIGHT, top + ROW * rows.length];
  const x = (power: number): number => Math.round(LEFT + (PLOT * (power - low)) / (high - low));
  const y = (row: number): number => top + ROW * (row + 0.5);
  const text = (left: number, middle: number, words: string, anchor = 'start'): string =>
    `<text x="${left}" y="${middle + 4}" text-anchor="${anchor}">${words}</text>`;
  const line = (x1: number, y1: number, x2: number, y2: number, colour: string): string =>
    `<path d="M${x1} ${y1}L${x2} ${y2}" stroke="${colour}"/>`;
  const dot = (left: number, middle: number, index: number): string =>
    `<circle cx="${left}" cy="${middle}" r="5" fill="${COLOURS[index]}" stroke="#fff"/>`;
  const title = 'How many times as fast as the fastest peer';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${bottom + 30}" font-family="sans-serif" font-size="13">`,
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    `<g font-weight="bold">${text(12, 18, title)}</g>`,
    ...rows.flatMap((name, row) => [
      text(LEFT - 12, y(row), name, 'end'),
      line(LEFT, y(row), LEFT + PLOT, y(row), '#eee'),
    ]),
    ...Array.from({ length: high - low + 1 }, (_, step) => low + step).flatMap((power) => [
      line(x(power), top, x(power), bottom, power === 0 ? '#333' : '#ddd'),
      text(x(power), bottom + 14, `${2 ** power}x`, 'middle'),
    ]),
    ...series.flatMap(({ label, dots }, index) => {
      const [left, middle] = [18 + (index % 2) * 340, 42 + 20 * Math.floor(index / 2)];
      const shift = 3 * (index - (series.length - 1) / 2);
      const marks = dots.map(({ row, power }) => dot(x(power), y(row) + shift, index));
      return [dot(left, middle, index), text(left + 12, middle, label), ...marks];
    }),
    '</svg>\n',
  ].join('\n');
}
