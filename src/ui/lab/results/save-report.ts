import { download } from '../../files/download.ts';
import type { Lab } from '../lab.ts';
import { reportToCsv, reportToJson } from './report.ts';

const FORMATS = {
  json: { type: 'application/json', write: reportToJson },
  csv: { type: 'text/csv', write: reportToCsv },
};

/** Downloads all that the lab has measured in the present scene. */
export function saveReport(
  { mix, settings, device, runner: { results } }: Lab,
  format: keyof typeof FORMATS,
): void {
  const { type, write } = FORMATS[format];
  const date = new Date().toISOString();
  const text = write({ date, figure: mix.name, settings: settings.value, device, results: results.value });
  download(new Blob([text], { type }), `rigstage-lab-${date.slice(0, 10)}`, format);
}
