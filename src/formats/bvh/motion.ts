import type { Clip } from '../../rig/clip.ts';
import { enforceLimit } from '../limits.ts';
import type { Warnings } from '../model-file.ts';
import type { Progress } from '../progress.ts';
import type { TextScanner } from '../text/text-scanner.ts';
import type { BvhJoint } from './hierarchy.ts';
import { createWriters } from './keys.ts';
import { EXPORT_AGAIN, isAtComment, readValue, skipComments, unexpectedWord } from './words.ts';

const BYTES_BETWEEN_REPORTS = 2 ** 20;
const USUAL_FRAME_RATE = 30;

/** The number after a label, however the colon between them is spaced. */
function readLabelled(scanner: TextScanner, label: string): number {
  skipComments(scanner);
  const ahead = String.fromCharCode(...scanner.bytes.subarray(scanner.at, scanner.at + 80));
  const [found] = new RegExp(`^${label.replace(' ', '[ \t]*')}[ \t]*:?`, 'i').exec(ahead) ?? [];
  if (!found) throw unexpectedWord(scanner, `"${label}:"`);
  scanner.at += found.length;
  return readValue(scanner);
}

/** Whether nothing but the start of a number is left, as when a download or a recording broke off. */
function endsInNumber({ bytes, at }: TextScanner): boolean {
  return bytes.length - at < 32 && /^[-+]?\.?$|\de[-+]?$/i.test(String.fromCharCode(...bytes.subarray(at)));
}

/** Fills `frame`, or returns false if the file ends first. A frame may run over several lines, but must end with one. */
function readFrame(scanner: TextScanner, frame: Float64Array): boolean {
  const { line } = scanner;
  let onFirstLine = 0;
  for (let i = 0; i < frame.length; i++) {
    if (!skipComments(scanner) || endsInNumber(scanner)) return false;
    frame[i] = readValue(scanner);
    if (scanner.line === line) onFirstLine++;
  }
  if (!scanner.hasWord() || isAtComment(scanner)) return true;
  while (scanner.line === line && scanner.word() !== '') onFirstLine++;
  scanner.line = line;
  throw scanner.error(
    `a frame has ${onFirstLine} values, but the joints have ${frame.length} channels. ${EXPORT_AGAIN}`,
  );
}

/** Reads what follows the word MOTION. The frames that are there count, whatever number is stated. */
export async function readMotion(
  scanner: TextScanner,
  joints: readonly BvhJoint[],
  warnings: Warnings,
  progress: Progress,
): Promise<Omit<Clip, 'name'> | undefined> {
  const frame = new Float64Array(joints.reduce((sum, { channels }) => sum + channels.length, 0));
  if (frame.length === 0 || !skipComments(scanner)) return undefined;
  const stated = readLabelled(scanner, 'Frames');
  const statedTime = readLabelled(scanner, 'Frame Time');
  const writers = createWriters(joints);
  // A value takes two bytes at least, so a count that is far too high claims no memory.
  const most = Math.ceil((scanner.bytes.length - scanner.at) / (2 * frame.length));

  skipComments(scanner);
  const firstLine = scanner.line;
  let [count, room, nextReport, linesPerFrame] = [0, 0, BYTES_BETWEEN_REPORTS, 1];
  while (skipComments(scanner)) {
    if (!readFrame(scanner, frame)) {
      warnings.add(`The file ends in the middle of frame ${count + 1}, which is left out.`);
      break;
    }
    if (count === 0) linesPerFrame = scanner.line - firstLine + 1;
    if (count === room) {
      const needed = Math.min(Math.max(Math.floor(stated), count + 1), most);
      enforceLimit('keys', needed * writers.length);
      room = Math.max(needed, Math.ceil(1.25 * count));
      for (const writer of writers) writer.resize(room);
    }
    for (let i = 0; i < writers.length; i++) writers[i].write(count, frame);
    count++;
    if (scanner.at < nextReport) continue;
    nextReport = scanner.at + BYTES_BETWEEN_REPORTS;
    await progress.pause(scanner.at / scanner.bytes.length);
  }
  enforceLimit('keys', count * writers.length);
  // As many lines as frames are stated: each line is a frame with too few values, not a piece of one.
  if (linesPerFrame > 1 && count === Math.floor(stated / linesPerFrame)) {
    scanner.line = firstLine;
    throw scanner.error(
      `a frame has fewer values than the joints' ${frame.length} channels. ${EXPORT_AGAIN}`,
    );
  }
  if (count !== stated) warnings.add(`The file states ${stated} frames but holds ${count}. All are used.`);
  if (count === 0) return undefined;
  if (count > 1 && statedTime <= 0) {
    warnings.add(`The frame time is ${statedTime}, so ${USUAL_FRAME_RATE} frames a second are assumed.`);
  }
  const frameTime = statedTime > 0 ? statedTime : 1 / USUAL_FRAME_RATE;
  const times = new Float32Array(count).map((_, i) => i * frameTime);
  return { duration: times[count - 1], tracks: writers.map((writer) => writer.toTrack(times)) };
}
