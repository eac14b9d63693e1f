import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DueTimes } from '../../src/engine/members/due-times.ts';

test('it agrees with a plain list', () => {
  const step = fc.tuple(fc.constantFrom('set', 'set', 'cancel', 'take'), fc.nat(70), fc.nat(20));
  const property = fc.property(fc.array(step, { size: 'large' }), (steps) => {
    const [due, list] = [new DueTimes(), Array(100).fill(Infinity)];
    for (const [call, member, number] of steps) {
      if (call === 'set') {
        due.set(member, number);
        list[member] = number;
      } else if (call === 'cancel') {
        due.cancel(member, member + number);
        list.fill(Infinity, member, member + number);
      } else {
        const members = [...list.keys()].filter((member) => list[member] <= number);
        expect([...due.take(number)]).toEqual(members);
        for (const member of members) list[member] = Infinity;
      }
      expect(due.next).toBe(Math.min(...list));
    }
  });
  fc.assert(property, { seed: 1 });
});
