import type { JSX } from 'preact';
import { BACKEND_TITLES } from '../../backend-titles.ts';
import { Segments } from '../../controls/segments.tsx';
import type { Lab } from '../lab.ts';
import {
  capacitySummary,
  compareSummary,
  liveSummary,
  type Summary,
  splitSummary,
} from '../results/summaries.ts';
import type { Settings } from '../settings.ts';

const QUESTIONS: Record<Settings['test'], Summary> = {
  stress: {
    headline: 'How many figures can this device animate?',
    detail: 'Set a count and watch the frame time, or let the lab find the most that holds a frame rate.',
  },
  compare: {
    headline: 'Is WebGPU or WebGL2 faster here?',
    detail: 'They take turns to draw the same frames, with ever larger crowds. It takes about a minute.',
  },
  split: {
    headline: 'Do WebGPU and WebGL2 draw the same picture?',
    detail: 'Each draws the same moment, and the two are compared pixel by pixel.',
  },
};

function summaryOf(lab: Lab): Summary | undefined {
  const { mix, measuring, device } = lab;
  const { found } = lab.runner;
  const { test, fps } = lab.settings.value;
  const { live, compare, split } = lab.runner.results.value;
  if (measuring.value) return undefined;
  if (test === 'stress')
    return found.value ? capacitySummary(found.value, mix) : live && liveSummary(live, Number(fps), mix);
  const summary =
    test === 'compare' ? compare && compareSummary(compare, mix) : split && splitSummary(split, mix);
  if (summary || device.missing.length === 0) return summary;
  return {
    headline: `Only ${BACKEND_TITLES[lab.api.backend]} works here`,
    detail:
      test === 'compare'
        ? 'It can still be timed alone, with ever larger crowds.'
        : 'There is no second picture to compare with this one.',
  };
}

function Action({ lab }: { readonly lab: Lab }): JSX.Element | null {
  const { test, fps } = lab.settings.value;
  if (test === 'split') return null;
  const [title, act] = lab.measuring.value
    ? ['Cancel', () => lab.cancel()]
    : test === 'stress'
      ? [`Find the most at ${fps} fps`, () => lab.findCapacity()]
      : [lab.device.missing.length > 0 ? 'Start timing' : 'Start the comparison', () => lab.compare()];
  return (
    <button type="button" class={lab.measuring.value ? 'action' : 'action primary'} onClick={act}>
      {title}
    </button>
  );
}

/** The choice of test, and its question or, once it has run, the summary of its results. */
export function Headline({ lab }: { readonly lab: Lab }): JSX.Element {
  const { test } = lab.settings.value;
  const { headline, detail } = summaryOf(lab) ?? QUESTIONS[test];
  // The live summary changes twice a second, which a screen reader should not read out.
  const isLive = test === 'stress' && !lab.runner.found.value;
  return (
    <>
      <Segments<Settings['test']>
        label="Lab"
        options={{ stress: 'Stress', compare: 'Compare', split: 'Split view' }}
        value={test}
        onChoose={(test) => lab.change({ test })}
      />
      <div class="summary" aria-live={isLive ? 'off' : 'polite'}>
        <h2>{headline}</h2>
        <p>{detail}</p>
      </div>
      <Action lab={lab} />
    </>
  );
}
