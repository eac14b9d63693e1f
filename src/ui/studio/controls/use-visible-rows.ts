import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useSize } from './use-size.ts';

interface Layout {
  /** In CSS pixels. */
  readonly rowHeight: number;
  /** Rows drawn beyond the lower edge. */
  readonly spare: number;
  /** Whenever `active` changes, the row that `rowToShow` gives is scrolled into view. -1 is none. */
  readonly active: unknown;
  readonly rowToShow: () => number;
}

/**
 * The visible rows of a list, so that thousands cost no more than dozens. `onScroll` is for the scroller, and `style`
 * for the one element in it, which holds the rows.
 */
export function useVisibleRows<Row>(
  scroller: RefObject<HTMLElement | null>,
  all: readonly Row[],
  { rowHeight, spare, active, rowToShow }: Layout,
) {
  const [scrolled, setScrolled] = useState(0);
  const { height } = useSize(scroller).value;
  // Reading it from the element would lay out the page in the middle of a render.
  const offset = useRef(0);
  useLayoutEffect(() => {
    const top = rowHeight * rowToShow();
    const wanted = Math.min(Math.max(offset.current, top + rowHeight - height), top);
    if (scroller.current && top >= 0 && height > 0 && wanted !== offset.current)
      scroller.current.scrollTop = wanted;
  }, [active, height]);

  const count = Math.ceil(height / rowHeight) + spare;
  const first = Math.max(Math.min(scrolled - 1, all.length - count), 0);
  return {
    rows: all.slice(first, first + count),
    style: { height: `${all.length * rowHeight}px`, paddingTop: `${first * rowHeight}px` },
    onScroll(): void {
      offset.current = scroller.current?.scrollTop ?? 0;
      setScrolled(Math.floor(offset.current / rowHeight));
    },
  };
}
