import type { JSX } from 'preact';

interface RemarksProps {
  readonly failure?: string | false;
  readonly warnings?: readonly string[];
}

export function Remarks({ failure, warnings = [] }: RemarksProps): JSX.Element {
  return (
    <div class="remarks" role="status">
      {failure && <p role="alert">{failure}</p>}
      {!failure && warnings.map((warning) => <p key={warning}>{warning}</p>)}
    </div>
  );
}
