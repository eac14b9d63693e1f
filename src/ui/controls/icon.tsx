import type { JSX } from 'preact';

const PATHS = {
  play: 'M7 4.5v15l12.5-7.5z',
  pause: 'M7 5h2.5v14H7zM14.5 5H17v14h-2.5z',
  open: 'M12 15V4M7.5 8.5 12 4l4.5 4.5M4 15v5h16v-5',
  opened: 'M7 10l5 5 5-5',
  closed: 'M10 7l5 5-5 5',
  close: 'M6 6l12 12M18 6 6 18',
} as const;

interface IconProps {
  readonly name: keyof typeof PATHS;
}

/** A line drawing, 24 units square. */
export function Glyph({ path }: { readonly path: string }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

export function Icon({ name }: IconProps): JSX.Element {
  return <Glyph path={PATHS[name]} />;
}

interface IconButtonProps extends IconProps {
  readonly label: string;
  readonly onClick: () => void;
}

export function IconButton({ name, label, onClick }: IconButtonProps): JSX.Element {
  return (
    <button type="button" class="icon-only" aria-label={label} title={label} onClick={onClick}>
      <Icon name={name} />
    </button>
  );
}
