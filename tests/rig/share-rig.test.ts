import { expect, test } from 'vitest';
import { createRobot } from '../../src/figures/index.ts';
import { RigReceiver, RigSender } from '../../src/rig/threads/share-rig.ts';

test('only new objects travel, and the receiver keeps the others as they were', () => {
  const [sender, receiver, rig] = [new RigSender(), new RigReceiver(), createRobot()];
  const first = receiver.receive(structuredClone(sender.send(rig)));
  const [clip] = rig.clips;
  const values = new Float32Array(1000).fill(0.5).subarray(8, 8 + clip.tracks[0].values.length);
  const edited = { ...rig, clips: [{ ...clip, tracks: clip.tracks.with(0, { ...clip.tracks[0], values }) }] };
  const message = structuredClone(sender.send(edited));
  expect(message.fresh.filter(ArrayBuffer.isView).map(({ buffer }) => buffer.byteLength)).toEqual([
    values.byteLength,
  ]);
  const second = receiver.receive(message);
  expect(second).toEqual(edited);
  expect(second.parts[0]).toBe(first.parts[0]);
  expect(second.clips[0].tracks[0].times).toBe(first.clips[0].tracks[0].times);
});

test('a rig counts as sent when a copy of it has been', () => {
  const [sender, rig] = [new RigSender(), createRobot()];
  sender.send(structuredClone(rig), rig);
  expect(sender.send({ ...rig, name: 'Edited' }).fresh).toHaveLength(4);
});
