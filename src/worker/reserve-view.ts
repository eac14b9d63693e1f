import type { RenderScene } from '../render/render-scene.ts';
import type { Change } from '../render/scene-changes.ts';
import type { DeviceHost } from './device-host.ts';

type View = Pick<RenderScene, 'size' | 'scenery'>;

/** The same shape, with no more pixels than `limit` has. */
function shrunk([width, height]: View['size'], limit: View['size']): View['size'] {
  const scale = Math.min(1, Math.sqrt((limit[0] * limit[1]) / (width * height)));
  return [Math.floor(width * scale) || 1, Math.floor(height * scale) || 1];
}

/**
 * Gets the memory for a batch's changes of size and scenery, and gives the batch as it can be applied. No caller
 * waits for these changes, so a refusal goes to `onError`, and the rest of the batch still applies.
 */
export async function reserveView(
  scene: RenderScene,
  device: DeviceHost,
  changes: readonly Change[],
  onError: (error: unknown) => void,
): Promise<Change[]> {
  let view: View = { size: scene.size, scenery: scene.scenery };
  const reserve = async (what: string, change: Partial<View>): Promise<boolean> => {
    const next = { ...view, ...change };
    try {
      await device.allocate(what, (renderer) => renderer.reserve(next));
      view = next;
    } catch (error) {
      onError(error);
    }
    return view === next;
  };
  const granted: Change[] = [];
  for (const change of changes) {
    if (change[0] === 'setScenery')
      await reserve('the scenery', { scenery: { ...view.scenery, ...change[2] } });
    if (change[0] === 'setShadows') {
      await reserve('a shadow map, so shadows stay off', {
        scenery: { ...view.scenery, shadows: change[1] },
      });
      granted.push(['setShadows', view.scenery.shadows]);
    } else if (change[0] === 'resize') {
      const size = [Math.max(change[1][0], 1), Math.max(change[1][1], 1)] as const;
      const smaller = shrunk(size, view.size);
      const what = `a larger view, so it has ${smaller.join(' by ')} pixels, not ${size.join(' by ')}`;
      if (!(await reserve(what, { size }))) await reserve('a view of another shape', { size: smaller });
      granted.push(['resize', view.size]);
    } else granted.push(change);
  }
  return granted;
}
