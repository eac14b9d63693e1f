import { AXES } from '../../../../project/keys/channels.ts';
import { type Command, toggling } from '../../commands/command.ts';
import type { ViewportState } from '../viewport-state.ts';

/** For a press of a key: degrees, heights of the view, and a factor of the distance. */
const ORBIT_STEP = 5;
const PAN_STEP = 0.05;
const ZOOM_STEP = 1.15;
const ARROWS: Record<string, readonly [right: number, up: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export const SIDE_VIEWS = { x: 'Side view', y: 'Top view', z: 'Front view' } as const;

export function viewCommands(viewport: ViewportState): Command[] {
  const { camera } = viewport;
  const arrow = (key: string | undefined, step: number): [number, number] => {
    const [right, up] = ARROWS[String(key).replace('Shift+', '')];
    return [right * step, up * step];
  };
  const steering = { area: 'viewport', unlisted: true, repeats: true } as const;
  const commands: Omit<Command, 'menu'>[] = [
    {
      name: 'Frame all',
      section: 'frame',
      keys: ['a'],
      icon: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
      run: () => camera.frameAll(),
    },
    {
      name: 'Frame the selection',
      section: 'frame',
      keys: ['f'],
      icon: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M14.5 12a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0',
      run: () => camera.frameSelection(),
    },
    ...(['z', 'x', 'y'] as const).map((axis) => ({
      name: SIDE_VIEWS[axis],
      section: 'sides',
      keys: [`Shift+${axis}`],
      run: () => camera.lookFrom(AXES[axis]),
    })),
    {
      name: 'Flat view, without perspective',
      section: 'sides',
      keys: ['Shift+o'],
      icon: 'M4 8h12v12H4zM4 8l4-4h12v12l-4 4M16 8l4-4',
      checked: () => camera.shown.value.projection === 'orthographic',
      run: () => camera.switchProjection(),
    },
    {
      name: 'Look through the keyed camera',
      section: 'sides',
      keys: ['Shift+l'],
      icon: 'M2.5 12c4.5-8 14.5-8 19 0-4.5 8-14.5 8-19 0M15 12a3 3 0 1 1-6 0 3 3 0 0 1 6 0',
      ...toggling(() => camera.followsKeys),
    },
    {
      name: 'Skeleton',
      section: 'show',
      keys: ['b'],
      icon: 'M14 4.5a2 2 0 1 1-4 0 2 2 0 0 1 4 0M12 6.5V14M5 8l3.5 2.5h7L19 8M12 14l-3.5 3v4M12 14l3.5 3v4',
      ...toggling(() => viewport.showsSkeleton),
    },
    {
      name: 'Onion skin',
      section: 'show',
      keys: ['o'],
      icon: 'M22 12a6 6 0 1 1-12 0 6 6 0 0 1 12 0M10.5 6.2a6 6 0 0 0 0 11.6M6.5 6.2a6 6 0 0 0 0 11.6',
      ...toggling(() => viewport.showsOnionSkin),
    },
    { name: 'Floor grid', section: 'show', ...toggling(() => viewport.showsGrid) },
    {
      name: 'Video frame guide',
      section: 'show',
      ...toggling(() => viewport.studio.settings.showsFrameGuide),
    },
    {
      name: 'Orbit',
      ...steering,
      keys: Object.keys(ARROWS),
      run: (key) => camera.steer({ orbit: arrow(key, ORBIT_STEP) }),
    },
    {
      name: 'Pan',
      ...steering,
      keys: Object.keys(ARROWS).map((key) => `Shift+${key}`),
      run: (key) => camera.steer({ pan: arrow(key, -PAN_STEP) }),
    },
    {
      name: 'Zoom the view',
      ...steering,
      keys: ['+', '-', '='],
      run: (key) => camera.steer({ zoom: key === '-' ? ZOOM_STEP : 1 / ZOOM_STEP }),
    },
  ];
  return [
    ...commands.map((command): Command => ({ ...command, menu: 'View' })),
    {
      name: 'Key the camera',
      menu: 'Animate',
      section: 'key',
      keys: ['Shift+k'],
      icon: 'M3 7h12v10H3zM15 11l6-3.5v9L15 13',
      run: () => camera.key(),
    },
  ];
}
