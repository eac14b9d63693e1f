import { describeValue } from '../../rig/check/check-value.ts';
import type { Vec3 } from '../../rig/rig.ts';
import { enforceLimit } from '../limits.ts';
import type { TextScanner } from '../text/text-scanner.ts';
import { EXPORT_AGAIN, readValue, skipComments, takeKeyword, unexpectedWord } from './words.ts';

/** One number of each frame. `axis` is 0, 1 or 2 for X, Y or Z. */
export interface Channel {
  readonly property: 'translation' | 'rotation' | 'scale';
  readonly axis: number;
}

export interface BvhJoint {
  readonly name: string;
  /** Earlier in the list, or -1. */
  readonly parent: number;
  offset: Vec3;
  readonly channels: Channel[];
  /** The offsets of its End Sites. */
  readonly ends: Vec3[];
}

const PROPERTIES = { rotation: 'rotation', position: 'translation', scale: 'scale' } as const;
const CHANNELS = Object.entries(PROPERTIES).flatMap(([word, property]) =>
  [...'xyz'].map((letter, axis) => ({ keyword: letter + word, property, axis })),
);

function expectKeyword(scanner: TextScanner, keyword: string): void {
  if (!takeKeyword(scanner, keyword)) throw unexpectedWord(scanner, `"${keyword.toUpperCase()}"`);
}

/** Reads up to and including the brace, which may share the line. A name may hold spaces. */
function readName(scanner: TextScanner): string {
  let name = '';
  while (scanner.hasWord()) {
    const word = scanner.word();
    name = name ? `${name} ${word}` : word;
    if (word.endsWith('{')) return name.slice(0, -1).trim();
  }
  expectKeyword(scanner, '{');
  return name;
}

function readOffset(scanner: TextScanner): Vec3 {
  return [readValue(scanner), readValue(scanner), readValue(scanner)];
}

function readChannels(scanner: TextScanner, { channels }: BvhJoint): void {
  const count = readValue(scanner);
  if (!Number.isInteger(count) || count < 0 || channels.length + count > CHANNELS.length) {
    throw scanner.error(`a joint cannot have ${channels.length + count} channels. ${EXPORT_AGAIN}`);
  }
  for (let i = 0; i < count; i++) {
    const channel = CHANNELS.find(({ keyword }) => takeKeyword(scanner, keyword));
    if (!channel) throw unexpectedWord(scanner, `channel ${i + 1} of ${count}, such as Xrotation,`);
    channels.push(channel);
  }
}

function readEndSite(scanner: TextScanner): Vec3 {
  takeKeyword(scanner, 'site');
  readName(scanner);
  expectKeyword(scanner, 'offset');
  const offset = readOffset(scanner);
  expectKeyword(scanner, '}');
  return offset;
}

/** Reads the joints in file order, and stops after the word MOTION or at the end of the file. */
export function readHierarchy(scanner: TextScanner): BvhJoint[] {
  expectKeyword(scanner, 'hierarchy');
  const joints: BvhJoint[] = [];
  const open: number[] = [];
  const take = (keyword: string): boolean => takeKeyword(scanner, keyword);
  for (;;) {
    const parent = open.at(-1) ?? -1;
    if (take('joint') || take('root')) {
      open.push(
        joints.push({ name: readName(scanner), parent, offset: [0, 0, 0], channels: [], ends: [] }) - 1,
      );
      enforceLimit('joints', joints.length);
      enforceLimit('nesting', open.length);
    } else if (parent < 0) {
      if (joints.length > 0 && (take('motion') || !skipComments(scanner))) return joints;
      throw unexpectedWord(scanner, joints.length > 0 ? '"MOTION"' : '"ROOT"');
    } else if (take('offset')) joints[parent].offset = readOffset(scanner);
    // A frame lists values in the order of the joints, which channels after a child would upset.
    else if (parent === joints.length - 1 && take('channels')) readChannels(scanner, joints[parent]);
    else if (take('end')) joints[parent].ends.push(readEndSite(scanner));
    else if (take('}')) open.pop();
    else
      throw unexpectedWord(scanner, `a joint or the "}" that closes ${describeValue(joints[parent].name)}`);
  }
}
