import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

/** The side of the page on which each panel lies, as the sign of a drag that enlarges it. */
const PANELS = {
  outliner: { along: 'width', sign: 1, keys: ['ArrowLeft', 'ArrowRight'] },
  inspector: { along: 'width', sign: -1, keys: ['ArrowRight', 'ArrowLeft'] },
  timeline: { along: 'height', sign: -1, keys: ['ArrowDown', 'ArrowUp'] },
} as const;

/** The edge of the panel that holds it. Dragging it, or its arrow keys, resize the panel; studio.css sets the limits. */
export function Splitter({ panel }: { readonly panel: keyof typeof PANELS }): JSX.Element {
  const { along, sign, keys } = PANELS[panel];
  const [size, setSize] = useState(0);
  const grow = (edge: HTMLElement, by: number): void => {
    const wanted = Math.round((edge.parentElement as HTMLElement).getBoundingClientRect()[along] + by);
    edge.closest<HTMLElement>('.studio')?.style.setProperty(`--${panel}-size`, `${wanted}px`);
    setSize(wanted);
  };
  return (
    <hr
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
