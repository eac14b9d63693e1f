import { expect, test, vi } from 'vitest';
import { CameraController } from '../../src/view/camera-controller.ts';

/** Holds Up and Right from a level view, while the worker draws at each of `frames`, in seconds. Gives yaw and pitch. */
async function hold(frames, heldFor, midway = () => {}) {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const viewpoint = new CameraController();
  await viewpoint.loadMoves();
  viewpoint.set({ eye: [0, 0, 1], target: [0, 0, 0] });
  viewpoint.holdKeys([1, 1], 0);
  for (const [frame, seconds] of frames.entries()) {
    viewpoint.advance(1000 * seconds);
    if (frame === 0) midway(viewpoint);
  }
  viewpoint.holdKeys([0, 0], heldFor);
  now.mockRestore();
  const [x, y, z] = viewpoint.camera.eye;
  return [Math.atan2(x, z), Math.asin(y)].map((radians) => (radians * 180) / Math.PI);
}

test.each([
  [0.25, 45],
  [0.6, 89.5],
])(
  'keys held for %f seconds end at a pitch of %f, however late the release is heard',
  async (heldFor, pitch) => {
    for (const frames of [[], [0.1, 0.2], [0.3, 0.7, 0.9]])
      expect(await hold(frames, heldFor)).toEqual([expect.closeTo(180 * heldFor), expect.closeTo(pitch)]);
  },
);

test('held keys go on from where a call has put the camera', async () => {
  const angles = await hold([0.1, 0.2], 0.35, (viewpoint) => viewpoint.set({ eye: [0, 0, 1] }));
  expect(angles).toEqual([expect.closeTo(45), expect.closeTo(45)]);
});
