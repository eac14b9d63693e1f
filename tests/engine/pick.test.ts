import { expect, test } from 'vitest';
import { createDancer } from '../../src/figures/index.ts';
import { createBox, createJoint, createMaterial } from '../../src/index.ts';
import { expectNear } from './near.ts';
import { pixel } from './pixels.ts';
import { clip, figure, forCorners, gauge, square, track } from './rigs.ts';
import { onEachBackend } from './stages.ts';

onEachBackend((view) => {
  const pickAt = (point) => view.stage.pick(...view.stage.project(point));

  test('a raised hand is hit where it is, and missed where it was', async () => {
    const part = (joint) => ({ joint, mesh: createBox(), material: createMaterial() });
    const joints = [
      createJoint('body', -1),
      createJoint('arm', 0),
      createJoint('hand', 1, { translation: [2, 0, 0] }),
    ];
    const raise = clip(2, [track('angle', [0, 1], [0, 90], { joint: 1, axis: [0, 0, 1] })]);
    view.stage.setCamera({ projection: 'perspective', eye: [1, 2, 9], target: [0, 0, 0] });
    const crowd = await view.add({ name: 'arm', joints, parts: [part(0), part(2)], clips: [raise] });
    await view.stage.seek(1);
    const hit = await pickAt([0.2, 2.1, 0.5]);
    expect(hit).toMatchObject({ crowd, member: 0, joint: 2, part: 1 });
    expectNear(
      [...hit.point, ...hit.normal, hit.distance],
      [0.2, 2.1, 0.5, 0, 0, 1, Math.hypot(0.8, 0.1, 8.5)],
      1e-4,
    );
    expect(await pickAt([2, 0, 0.5])).toBeNull();
    const { origin, direction } = view.stage.ray(...view.stage.project([1, 5, 5]));
    expectNear([...origin, ...direction], [1, 2, 9, 0, 0.6, -0.8], 1e-9);
  });

  test('the nearest member that shows is picked', async () => {
    view.faceOn(8);
    const far = await view.add(figure(), { positions: [0, 0, -5] });
    const crowd = await view.add(figure(), { positions: [0, 0, 1, 0, 0, 3, 0, 0, 2, 0, 0, 20] });
    expect((await pickAt([0, 0, 0])).member).toBe(1);
    crowd.setMember(1, { visible: false });
    crowd.setMember(2, { scale: [-1, 1, 0] });
    crowd.setMember(0, { scale: [-1, 1, 1] });
    expect((await pickAt([0, 0, 0])).member).toBe(2);
    crowd.setMember(2, { scale: 1, heading: 180 });
    expect((await pickAt([0, 0, 0])).member).toBe(0);
    crowd.remove();
    expect((await pickAt([0, 0, 0])).crowd).toBe(far);
  });

  test('morphs, fades and glides count', async () => {
    view.faceOn(40);
    const mesh = square(2, { targets: [{ positions: forCorners([0, 10, 0]) }] });
    const morphed = await view.add(
      figure({ mesh, rest: { weights: [0] }, clips: [clip(2, [track('weights', [0, 2], [0, 2])])] }),
    );
    const fading = await view.add(gauge(), { clip: 'a' });
    fading.play('b', { fade: 2 });
    fading.glide([0, -20, 0], { seconds: 2 });
    await view.stage.seek(1);
    expect((await pickAt([0, 10, 0])).crowd).toBe(morphed);
    expect((await pickAt([15, -10, 0])).crowd).toBe(fading);
    expect(await pickAt([0, 0, 0])).toBeNull();
  });

  test('a skinned figure is hit just where it is drawn', async () => {
    const crowd = await view.add(createDancer(), { clip: 'Dance', headings: [40], scales: [-1, 1, 1] });
    await crowd.model.setMaterial({ unlit: true });
    view.stage.setBackground('transparent');
    const image = await view.pictureAt(0.7);
    view.stage.setBackground('black');
    const counts = { 0: 0, 255: 0 };
    for (let y = 1; y < 64; y += 3) {
      for (let x = 12; x < 52; x += 2) {
        const alpha = pixel(image, x, y)[3];
        if (!(alpha in counts)) continue;
        counts[alpha]++;
        expect(Boolean(await view.stage.pick(x + 0.5, y + 0.5)), `${x}, ${y}`).toBe(alpha === 255);
      }
    }
    expect(Math.min(counts[0], counts[255])).toBeGreaterThan(10);
  });
});
