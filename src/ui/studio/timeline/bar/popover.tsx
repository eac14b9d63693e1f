import type { ComponentChildren, JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { Glyph } from '../../../controls/icon.tsx';

interface PopoverProps {
  readonly title: string;
  readonly icon: string;
  /** Shown beside the icon. */
  readonly text?: string;
  readonly children: ComponentChildren;
}

/** A button that opens a small panel above itself. Escape, or a click elsewhere, closes it. */
export function Popover({ title, icon, text, children }: PopoverProps): JSX.Element {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [anchor, setAnchor] = useState<DOMRect>();
  return (
    <>
      <button
        ref={button}
        type="button"
        class={text ? undefined : 'icon-only'}
        title={title}
        aria-label={title}
        popovertarget={id}
      >
        <Glyph path={icon} />
        {text && <span>{text}</span>}
      </button>
      <div
        id={id}
        popover="auto"
        class="timeline-panel"
        style={anchor && { '--right': `${anchor.right}px`, bottom: `${innerHeight - anchor.top + 8}px` }}
        onBeforeToggle={({ newState }) =>
          setAnchor(newState === 'open' ? button.current?.getBoundingClientRect() : undefined)
        }
      >
        <h2 class="caption">{title}</h2>
        {anchor && children}
      </div>
    </>
  );
}
