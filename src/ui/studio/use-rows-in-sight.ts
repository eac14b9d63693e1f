import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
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
 * The rows of a list that are in sight, so that thousands cost no more than dozens.
 * `onScroll` is for the scroller, and `style` for the one element in it, which holds the rows.
 */
export function useRowsInSight<Row>(
  scroller: RefObject<HTMLElement | null>,
  all: readonly Row[],
  { rowHeight, spare, active, rowToShow }: Layout,
) {
  const [scrolled, setScrolled] = useState(0);
  const { height } = useSize(scroller).value;
  useLayoutEffect(() => {
    const [element, top] = [scroller.current, rowHeight * rowToShow()];
    if (element && top >= 0 && height > 0)
      element.scrollTop = Math.min(Math.max(element.scrollTop, top + rowHeight - height), top);
  }, [active, height]);

  const count = Math.ceil(height / rowHeight) + spare;
  const first = Math.max(Math.min(scrolled - 1, all.length - count), 0);
  return {
    rows: all.slice(first, first + count),
    style: { height: `${all.length * rowHeight}px`, paddingTop: `${first * rowHeight}px` },
    onScroll: () => setScrolled(Math.floor((scroller.current?.scrollTop ?? 0) / rowHeight)),
  };
}
