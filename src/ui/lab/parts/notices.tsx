import type { JSX } from 'preact';
import { BACKEND_TITLES } from '../../backend-titles.ts';
import { Notice } from '../../controls/notice.tsx';
import type { Message } from '../../message.ts';
import { type Api, type Device, isSoftware } from '../device.ts';
import type { Lab } from '../lab.ts';
import { LONG_WAIT } from '../method/timing.ts';
import { formatTime } from '../results/summaries.ts';

/** `timed` are the back ends whose times show. */
function caveatsOf({ apis }: Device, timed: readonly Api[]): Message[] {
  const caveats: Message[] = [];
  const add = (title: string, line: string): number =>
    caveats.push({ kind: 'warning', title, lines: [line] });
  const software = apis.filter(isSoftware).map(({ backend }) => BACKEND_TITLES[backend]);
  if (software.length > 0) {
    add(
      `Software adapter for ${software.join(' and ')}`,
      'The CPU is standing in for a GPU, so these times say little about real graphics hardware.',
    );
  }
  for (const { backend, wait, hasTimers } of timed.filter(({ wait }) => wait > LONG_WAIT)) {
    add(
      `This browser is slow to report ${BACKEND_TITLES[backend]} frames`,
      `It takes ${formatTime(wait)} even for an empty one. That wait is taken off, but shorter frame times ${hasTimers ? 'are rough' : 'cannot be trusted'}.`,
    );
  }
  return caveats;
}

/** The caveats that apply to the results. */
export function Notices({ lab }: { readonly lab: Lab }): JSX.Element {
  const heldBack = lab.runner.heldBack.value;
  const timed = { stress: [lab.api], compare: lab.device.apis, split: [] }[lab.settings.value.test];
  return (
    <>
      {[...(heldBack ? [heldBack] : []), ...caveatsOf(lab.device, timed)].map((message) => (
        <Notice key={message.title} message={message} />
      ))}
    </>
  );
}

/** Progress and failures, over the view. There is no spinner: turning it would use the GPU that is being timed. */
export function ViewMessages({ lab }: { readonly lab: Lab }): JSX.Element {
  const progress = lab.jobs.progress.value;
  const message = lab.message.value;
  return (
    <>
      {progress && (
        <div class="progress floating">
          <p role="status">{progress.text}</p>
          {progress.share !== undefined && <progress aria-label="Progress" value={progress.share} />}
        </div>
      )}
      {message && <Notice message={message} onDismiss={() => lab.dismiss()} />}
    </>
  );
}
