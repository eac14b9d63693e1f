import type { JSX } from 'preact';
import { AXES } from '../../../project/keys/channels.ts';
import { cameraAxes, dot } from '../../../view/camera.ts';
import { SIDE_VIEWS } from './commands/view-commands.ts';
import { AXIS_COLORS } from './overlay/strokes.ts';
import type { ViewCamera } from './view-camera.ts';

/** Pixels from the middle to the end of an axis. */
const ARM = 24;

/** Shows which way the model's axes point. A click on one looks along it. */
export function Compass({ camera }: { readonly camera: ViewCamera }): JSX.Element {
  const { right, up, forward } = cameraAxes(camera.view.value.camera);
  const arms = (['x', 'y', 'z'] as const).map((name, n) => {
    const axis = AXES[name];
    return {
      name,
      color: AXIS_COLORS[n],
      x: ARM * dot(axis, right),
      y: -ARM * dot(axis, up),
      depth: dot(axis, forward),
    };
  });
  return (
    <div class="compass">
      <svg viewBox="-36 -36 72 72" aria-hidden="true">
        {arms.map(({ name, color, x, y }) => (
          <path key={name} d={`M0 0L${x} ${y}`} stroke={color} />
        ))}
      </svg>
      {arms.map(({ name, color, x, y, depth }) => (
        <button
          key={name}
          type="button"
          title={`${SIDE_VIEWS[name]} (Shift+${name.toUpperCase()})`}
          aria-label={SIDE_VIEWS[name]}
          style={{ translate: `${x}px ${y}px`, background: color, zIndex: Math.round(2 - depth) }}
          onClick={() => camera.lookFrom(AXES[name])}
        >
          {name.toUpperCase()}
        </button>
      ))}
    </div>
  );
}
