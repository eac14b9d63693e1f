import { enforceLimit } from '../limits.ts';

const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const HASH = 35;
const SLASH = 47;
const NINE = 57;
/** Set in a letter's code, this bit makes it lower case. */
const LOWER_CASE = 32;
const [F, N, T, V] = [...'fntv'].map((letter) => letter.charCodeAt(0));
/** A smaller file is quick to parse whatever it holds. */
const SMALL = 2 ** 25;
/** Bytes between checks of the limits. */
const SLICE = 2 ** 22;
/** Instead of a count of corners: the line's keyword is still to come, or the rest of the line does not matter. */
const [LINE_START, PASSING] = [-1, -2];

/**
 * Parsed faces take ten times the memory of their text, so a large file is first counted, with nothing stored. Returns
 * a function that takes ever longer beginnings of the file, and throws as soon as one passes a limit. It counts no more
 * than the parser would, and returns the corners so far, or 0 for a small file. `triangles` are those of the figure's
 * earlier files.
 */
export function countAhead(triangles: number): (bytes: Uint8Array) => number {
  const counts = { vertices: 0, uvs: 0, normals: 0, triangles, statements: 0 };
  let [start, state, allCorners] = [0, LINE_START, 0];

  const count = (bytes: Uint8Array, end: number): void => {
    let corners = state;
    for (let at = start; at < end; at++) {
      const byte = bytes[at];
      if (byte === LINE_FEED || byte === RETURN) corners = LINE_START;
      else if (corners === PASSING || byte <= SPACE) continue;
      else if (corners === LINE_START) {
        const letter = byte | LOWER_CASE;
        const next = bytes[at + 1];
        corners = letter === F && next <= SPACE ? 0 : PASSING;
        if (letter === V && next <= SPACE) counts.vertices++;
        else if (letter === V && (next | LOWER_CASE) === T) counts.uvs++;
        else if (letter === V && (next | LOWER_CASE) === N) counts.normals++;
        else if (letter !== F && byte > NINE) counts.statements++;
      } else if (bytes[at - 1] <= SPACE) {
        if (byte === HASH || byte === SLASH || byte > NINE) corners = PASSING;
        else {
          allCorners++;
          if (++corners > 2) counts.triangles++;
        }
      }
    }
    [start, state] = [end, corners];
  };

  return (bytes) => {
    const isUtf16 = bytes[0] >= 0xfe;
    // The last byte waits for the one after it.
    while (bytes.length > SMALL && !isUtf16 && start < bytes.length - 1) {
      count(bytes, Math.min(start + SLICE, bytes.length - 1));
      for (const [limit, found] of Object.entries(counts))
        enforceLimit(limit as keyof typeof counts, found, 'at least');
    }
    return allCorners;
  };
}
