import type { JSX } from 'preact';

interface TermsProps {
  readonly class: string;
  /** A value for each name. */
  readonly terms: Readonly<Record<string, string>>;
}

export function Terms(props: TermsProps): JSX.Element {
  return (
    <dl class={props.class}>
      {Object.entries(props.terms).map(([name, value]) => (
        <div key={name}>
          <dt class="note">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
