import { describeValue } from '../../rig/check-value.ts';
import type { Vec3 } from '../../rig/rig.ts';
import { enforceLimit } from '../limits.ts';
import type { TextScanner } from '../text-scanner.ts';
import { EXPORT_AGAIN, nextWord, readValue } from './words.ts';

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

const PROPERTIES = { POSITION: 'translation', ROTATION: 'rotation', SCALE: 'scale' } as const;
const CHANNELS = new Map(
  Object.entries(PROPERTIES).flatMap(([word, property]) =>
    [...'XYZ'].map((letter, axis): [string, Channel] => [letter + word, { property, axis }]),
  ),
);

function unexpected(scanner: TextScanner, word: string, expected: string): Error {
  const found = word === '' ? 'the file ends' : `${describeValue(word)} stands`;
  return scanner.error(`${found} where ${expected} should be. ${EXPORT_AGAIN}`);
}

function expectWord(scanner: TextScanner, expected: string): void {
  const word = nextWord(scanner);
  if (word.toUpperCase() !== expected) throw unexpected(scanner, word, `"${expected}"`);
}

/** Reads up to and including the brace, which may share the line. A name may hold spaces. */
function readName(scanner: TextScanner): string {
  const words: string[] = [];
  for (let word = scanner.word(); word !== ''; word = scanner.word()) {
    if (word.endsWith('{')) return [...words, word.slice(0, -1)].join(' ').trim();
    words.push(word);
  }
  expectWord(scanner, '{');
  return words.join(' ');
}

function readOffset(scanner: TextScanner): Vec3 {
  return [readValue(scanner), readValue(scanner), readValue(scanner)];
}

function readChannels(scanner: TextScanner, { channels }: BvhJoint): void {
  const count = readValue(scanner);
  if (!Number.isInteger(count) || count < 0 || channels.length + count > CHANNELS.size) {
    throw scanner.error(`a joint cannot have ${channels.length + count} channels. ${EXPORT_AGAIN}`);
  }
  for (let i = 0; i < count; i++) {
    const word = nextWord(scanner);
    const channel = CHANNELS.get(word.toUpperCase());
    if (!channel) throw unexpected(scanner, word, `channel ${i + 1} of ${count}, such as Xrotation,`);
    channels.push(channel);
  }
}

function readEndSite(scanner: TextScanner): Vec3 {
  readName(scanner);
  expectWord(scanner, 'OFFSET');
  const offset = readOffset(scanner);
  expectWord(scanner, '}');
  return offset;
}

/** Reads the joints in file order, and stops after the word MOTION or at the end of the file. */
export function readHierarchy(scanner: TextScanner): BvhJoint[] {
  expectWord(scanner, 'HIERARCHY');
  const joints: BvhJoint[] = [];
  const open: number[] = [];
  for (;;) {
    const word = nextWord(scanner);
    const keyword = word.toUpperCase();
    const parent = open.at(-1) ?? -1;
    if (keyword === 'JOINT' || keyword === 'ROOT') {
      open.push(
        joints.push({ name: readName(scanner), parent, offset: [0, 0, 0], channels: [], ends: [] }) - 1,
      );
      enforceLimit('joints', joints.length);
      enforceLimit('nesting', open.length);
    } else if (parent < 0) {
      if (joints.length > 0 && (keyword === 'MOTION' || keyword === '')) return joints;
      throw unexpected(scanner, word, joints.length > 0 ? '"MOTION"' : '"ROOT"');
    } else if (keyword === 'OFFSET') joints[parent].offset = readOffset(scanner);
    // A frame lists values in the order of the joints, which channels after a child would upset.
    else if (keyword === 'CHANNELS' && parent === joints.length - 1) readChannels(scanner, joints[parent]);
    else if (keyword === 'END') joints[parent].ends.push(readEndSite(scanner));
    else if (keyword === '}') open.pop();
    else
      throw unexpected(scanner, word, `a joint or the "}" that closes ${describeValue(joints[parent].name)}`);
  }
}
