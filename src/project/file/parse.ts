import * as v from 'valibot';
import { refuse } from '../../rig/check/check-value.ts';

/** Such as `3,600` or `1e+15`. */
const spell = (bound: unknown): string =>
  Math.abs(Number(bound)) > 1e9 ? Number(bound).toExponential() : Number(bound).toLocaleString('en');

/** Completes "… must be". */
function expectationOf({ type, expected, requirement, message, path }: v.BaseIssue<unknown>): string {
  if (path?.at(-1)?.origin === 'key') return 'given';
  const words: Record<string, string> = {
    object: 'an object',
    record: 'an object',
    array: 'an array',
    strict_tuple: expected === 'never' ? 'left out' : 'an array',
    string: 'a string',
    number: 'a number',
    integer: 'a whole number',
    boolean: 'true or false',
    min_value: `at least ${spell(requirement)}`,
    max_value: `at most ${spell(requirement)}`,
    gt_value: `above ${spell(requirement)}`,
    not_value: `other than ${spell(requirement)}`,
    min_length: `an array of at least ${spell(requirement)}`,
    max_length: `an array of at most ${spell(requirement)}`,
    check: message,
  };
  if (expected === 'Object') return words.object;
  // The rest are choices, which valibot spells as `("a" | "b")`.
  return words[type] ?? String(expected).replace(/[()]/g, '').replaceAll(' | ', ' or ');
}

/** Throws an error that names the first wrong place below `root`, what it must be, and what it is. */
export function parse<Schema extends v.GenericSchema>(
  schema: Schema,
  given: unknown,
  root = '',
): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, given, { abortEarly: true });
  if (success) return output;
  const [issue] = issues;
  const steps = issue.path?.map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${key}`)) ?? [];
  const place = [root, ...steps].join('').replace(/^\./, '');
  refuse(place || 'project.json', expectationOf(issue), issue.input);
}
