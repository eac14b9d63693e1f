import { RigstageError } from '../../../rig/error.ts';
import type { Budget } from '../../budget.ts';
import { damaged } from '../../damage.ts';
import { HEAD_SIZE } from '../../files/given-file.ts';
import type { Bytes } from '../../model-file.ts';
import { decodeText, toUtf8 } from '../../text/text-encoding.ts';
import { parseAscii } from './ascii.ts';
import { binaryVersion, parseBinary } from './binary.ts';
import { byName, type Fields } from './record.ts';

/** 7.4 is 7400. */
function checkVersion(version: number): void {
  if (version >= 7000 && version < 8000) return;
  throw new RigstageError(
    'unsupported',
    `it is FBX version ${(version / 1000).toFixed(1)}, and only version 7 is read. Export it again as FBX 2011 or later, or convert it with Autodesk's FBX Converter.`,
  );
}

/** The outermost records of a binary or ASCII file. */
export function parseFile(bytes: Bytes, budget: Budget): Fields {
  const head = decodeText(bytes.subarray(0, HEAD_SIZE));
  if (head.startsWith('Kaydara FBX Binary')) {
    checkVersion(binaryVersion(bytes));
    return byName(parseBinary(bytes, budget));
  }
  const stated = /FBXVersion:\s*(\d+)/.exec(head);
  const comment = /^\s*;\s*FBX (\d+\.\d)/.exec(head);
  if (stated) checkVersion(Number(stated[1]));
  else if (comment) checkVersion(1000 * Number(comment[1]));
  else if (!head.includes('FBXHeaderExtension:')) throw damaged('it does not start as an FBX file does');
  return byName(parseAscii(toUtf8(bytes), budget));
}
