import type { JSX } from 'preact';

/** A name's last word, with any side or number after it. Exporters put a part's whole path before it. */
const LAST_WORD = /(?<=[\s_.:|/-])[^\s_.:|/-]{3,14}([\s_.-]\w{1,3})?$/u;
const LAST_LETTERS = /.{9}$/u;
/** Shorter names fit, or are told apart by how they begin. */
const SHORT = 18;

/** Keeps the end of a long name that does not fit. */
export function JointName({ text }: { readonly text: string }): JSX.Element {
  const word = text.length > SHORT ? (LAST_WORD.exec(text) ?? LAST_LETTERS.exec(text))?.[0] : undefined;
  const cut = text.length - (word?.length ?? 0);
  return (
    <span class="joint-name" title={word && text}>
      <span>{text.slice(0, cut)}</span>
      {word}
    </span>
  );
}
