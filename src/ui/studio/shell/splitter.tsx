import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Studio } from '../studio.ts';

/** The side of the page on which each panel lies, as the sign of a drag that enlarges it. */
const PANELS = {
  outliner: { along: 'width', sign: 1, keys: ['ArrowLeft', 'ArrowRight'] },
  inspector: { along: 'width', sign: -1, keys: ['ArrowRight', 'ArrowLeft'] },
  timeline: { along: 'height', sign: -1, keys: ['ArrowDown', 'ArrowUp'] },
} as const;

interface SplitterProps {
  readonly studio: Studio;
  readonly panel: keyof typeof PANELS;
}

/** The edge of the panel that holds it. Dragging it, or its arrow keys, resize the panel; studio.css sets the limits. */
export function Splitter({ studio, panel }: SplitterProps): JSX.Element {
  const { along, sign, keys } = PANELS[panel];
  const setting = studio.settings[`${panel}Size`];
  const size = setting.value;
  const element = useRef<HTMLHRElement>(null);
  useLayoutEffect(() => {
    const page = element.current?.closest<HTMLElement>('.studio');
    page?.style.setProperty(`--${panel}-size`, size > 0 ? `${size}px` : null);
  }, [size]);
  const grow = (edge: HTMLElement, by: number): void => {
    const { [along]: present } = (edge.parentElement as HTMLElement).getBoundingClientRect();
    setting.value = Math.max(Math.round(present + by), 1);
  };
  return (
    <hr
      ref={element}
      class={`splitter ${panel}-splitter`}
      tabIndex={0}
      aria-label={`Resize the ${panel}`}
      aria-orientation={along === 'width' ? 'vertical' : 'horizontal'}
      aria-valuenow={size}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget: edge, pointerId, clientX, clientY }) => {
        if (!edge.hasPointerCapture(pointerId)) return;
        const { x, y, width, height } = edge.getBoundingClientRect();
        grow(edge, sign * (along === 'width' ? clientX - x - width / 2 : clientY - y - height / 2));
      }}
      onKeyDown={(event) => {
        const way = (keys as readonly string[]).indexOf(event.key);
        if (way < 0) return;
        event.preventDefault();
        grow(event.currentTarget, way ? 24 : -24);
      }}
    />
  );
}
