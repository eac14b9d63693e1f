import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextScanner } from '../../src/formats/text/text-scanner.ts';

const scan = (text) => new TextScanner(Buffer.from(text));

test('a number is read as JavaScript reads it, however it is printed', () => {
  const printed = fc
    .tuple(
      fc.oneof(
        fc.double({ noNaN: true, noDefaultInfinity: true }),
        fc.integer().map((n) => n / 7919),
      ),
      fc.nat(20),
    )
    .chain(([value, digits]) =>
      fc.constantFrom(`${value}`, value.toFixed(digits), value.toExponential(digits).toUpperCase()),
    )
    .filter((text) => Number.isFinite(Number(text)));
  const check = (text) => Math.abs(scan(` ${text}`).number() - Number(text)) <= Math.abs(text) * 1e-15;
  fc.assert(fc.property(printed, check), { seed: 1, numRuns: 2000 });
});

test.each([
  ['+.5', 0.5],
  ['5.', 5],
  ['-1,25', -1.25],
  ['1e+003', 1000],
  ['2#note', 2],
  ['2//note', 2],
])('%s is %d', (text, value) => expect(scan(text).number()).toBe(value));

test.each([
  '',
  '-',
  '.',
  '1.2.3',
  '1e',
  '1e999',
  '1x',
  '1,',
  '1,2,3',
  '0x10',
  'nan',
  'Infinity',
  '1.#QNAN',
  '-1.#IND00',
])('"%s" is no number, and is not passed', (text) => {
  const scanner = scan(text);
  expect([scanner.number(), scanner.word()]).toEqual([Number.NaN, text]);
});

test('lines are counted whatever ends them', () => {
  const scanner = scan('a\nb\r\n\r\nc\rd \\ \r\n\\\n e \\f');
  const words = [];
  while (scanner.skipToWord()) words.push(`${scanner.word()}${scanner.line}`);
  expect(words).toEqual(['a1', 'b2', 'c4', 'd5', 'e7', '\\f7']);
});
