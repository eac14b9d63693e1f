import { type ReadonlySignal, useSignal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

/** An element's size in whole CSS pixels, which is 0 until it has been laid out. */
export function useSize(
  element: RefObject<HTMLElement | null>,
): ReadonlySignal<{ width: number; height: number }> {
  const size = useSignal({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      size.value = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
    });
    observer.observe(element.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  return size;
}
