import { useEffect, useMemo } from 'preact/hooks';
import type { Backdrop } from '../../../project/project.ts';
import { toCss } from '../viewport/stage-sync.ts';

/** The CSS `background` of the element behind a stage, which leaves a backdrop's picture transparent. */
export function useBackdrop({ color, picture }: Backdrop): string {
  const address = useMemo(() => picture && URL.createObjectURL(new Blob([picture.bytes])), [picture]);
  useEffect(() => () => address && URL.revokeObjectURL(address), [address]);
  return `${address ? `url("${address}") center / cover` : ''} ${toCss(color)}`;
}
