import type { JSX } from 'preact';
import './joint-name.css';

/** A name's last word, with any side or number after it. Exporters put a part's whole path before it. */
const LAST_WORD = /(?<=[\s_.:|/-])[^\s_.:|/-]{3,14}([\s_.-]\w{1,3})?$/u;
const LAST_LETTERS = /.{6}$/u;
/** Shorter names always fit. */
const SHORT = 8;

/** Keeps the end of a name that does not fit, since that tells it from its neighbours. */
export function JointName({ text }: { readonly text: string }): JSX.Element {
  const end = text.length > SHORT ? (LAST_WORD.exec(text) ?? LAST_LETTERS.exec(text))?.[0] : undefined;
  const cut = text.length - (end?.length ?? 0);
  return (
    <span class="joint-name" title={end && text}>
      <span>{text.slice(0, cut)}</span>
      {end && (
        <span class="name-end">
          <bdi>{end}</bdi>
        </span>
      )}
    </span>
  );
}
