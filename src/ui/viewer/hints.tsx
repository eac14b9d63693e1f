import type { JSX } from 'preact';

const HINTS = [
  { action: 'Orbit', mouse: 'Drag, or arrow keys', touch: 'Drag' },
  { action: 'Pan', mouse: 'Right-drag, or Shift-drag', touch: 'Drag with two fingers' },
  { action: 'Zoom', mouse: 'Click the view, then scroll', touch: 'Pinch' },
];

export function Hints(): JSX.Element {
  return (
    <dl class="hints note">
      {HINTS.map(({ action, mouse, touch }) => (
        <div key={action}>
          <dt>{action}</dt>
          <dd class="by-mouse">{mouse}</dd>
          <dd class="by-touch">{touch}</dd>
        </div>
      ))}
    </dl>
  );
}
