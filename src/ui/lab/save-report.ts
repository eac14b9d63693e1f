import type { Lab } from './lab.ts';
import { reportToCsv, reportToJson } from './report.ts';

const FORMATS = {
  json: { type: 'application/json', write: reportToJson },
  csv: { type: 'text/csv', write: reportToCsv },
};

/** Downloads all that the lab has measured in the present scene. */
export function saveReport({ cast, settings, device, results }: Lab, format: keyof typeof FORMATS): void {
  const { type, write } = FORMATS[format];
  const date = new Date().toISOString();
  const text = write({ date, figure: cast.name, settings: settings.value, device, results: results.value });
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement('a'), {
    href,
    download: `rigstage-lab-${date.slice(0, 10)}.${format}`,
  }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
