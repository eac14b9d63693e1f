import type { JSX } from 'preact';
import { BACKEND_TITLES } from '../../backend-titles.ts';
import { type Api, isSoftware } from '../device.ts';
import type { Lab } from '../lab.ts';
import { saveReport } from '../results/save-report.ts';
import { formatTime } from '../results/summaries.ts';
import { Terms } from './terms.tsx';

function describe(api: Api): string {
  const timers = api.hasTimers ? 'GPU timers' : 'No GPU timers';
  return `${api.adapter}\n${isSoftware(api) ? 'Software · ' : ''}${timers} · An empty frame takes ${formatTime(api.wait)}`;
}

export function DeviceDetails({ lab }: { readonly lab: Lab }): JSX.Element {
  const { apis, missing, browser, cores, pixelRatio } = lab.device;
  const terms = Object.fromEntries([
    ...apis.map((api) => [BACKEND_TITLES[api.backend], describe(api)]),
    ...missing.map(({ backend, reason }) => [BACKEND_TITLES[backend], reason]),
    ['Browser', browser],
    ['CPU threads', String(cores)],
    ['Pixel ratio', String(pixelRatio)],
  ]);
  const isEmpty = !Object.values(lab.runner.results.value).some(Boolean);
  return (
    <div class="card">
      <h3 class="caption">This device</h3>
      <Terms class="facts" terms={terms} />
      <div class="exports">
        {(['json', 'csv'] as const).map((format) => (
          <button key={format} type="button" disabled={isEmpty} onClick={() => saveReport(lab, format)}>
            Export {format.toUpperCase()}
          </button>
        ))}
        <p class="note">
          Exports hold the results of all three tests. The page's address holds the settings.
        </p>
      </div>
    </div>
  );
}
