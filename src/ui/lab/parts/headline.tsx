import type { JSX } from 'preact';
import { BACKEND_TITLES } from '../../backend-titles.ts';
import { Segments } from '../../controls/segments.tsx';
import type { Lab } from '../lab.ts';
import { type Answer, compareAnswer, liveAnswer, mostAnswer, splitAnswer } from '../results/summaries.ts';
import type { Settings } from '../settings.ts';

const QUESTIONS: Record<Settings['test'], Answer> = {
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

function answerOf(lab: Lab): Answer | undefined {
  const { cast, measuring, device } = lab;
  const { found } = lab.findings;
  const { test, fps } = lab.settings.value;
  const { live, compare, split } = lab.findings.results.value;
  if (measuring.value) return undefined;
  if (test === 'stress')
    return found.value ? mostAnswer(found.value, cast) : live && liveAnswer(live, Number(fps), cast);
  const answer =
    test === 'compare' ? compare && compareAnswer(compare, cast) : split && splitAnswer(split, cast);
  if (answer || device.missing.length === 0) return answer;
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
      ? [`Find the most at ${fps} fps`, () => lab.findMost()]
      : [lab.device.missing.length > 0 ? 'Start timing' : 'Start the comparison', () => lab.compare()];
  return (
    <button type="button" class={lab.measuring.value ? 'action' : 'action primary'} onClick={act}>
      {title}
    </button>
  );
}

/** The choice of test, and its question or, once there is one, its answer. */
export function Lead({ lab }: { readonly lab: Lab }): JSX.Element {
  const { test } = lab.settings.value;
  const { headline, detail } = answerOf(lab) ?? QUESTIONS[test];
  // The live answer changes twice a second, which a screen reader should not read out.
  const isLive = test === 'stress' && !lab.findings.found.value;
  return (
    <>
      <Segments<Settings['test']>
        label="Lab"
        options={{ stress: 'Stress', compare: 'Compare', split: 'Split view' }}
        value={test}
        onChoose={(test) => lab.change({ test })}
      />
      <div class="answer" aria-live={isLive ? 'off' : 'polite'}>
        <h2>{headline}</h2>
        <p>{detail}</p>
      </div>
      <Action lab={lab} />
    </>
  );
}
