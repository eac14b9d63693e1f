import structs from '../../../shaders/engine/member.wgsl?layout';
import { type MemberRun, Records } from './records.ts';

const { words: LOOKS_WORDS, offsets: Looks } = structs.Looks;

/** How a crowd's members differ from their model. It has no records until one does. */
export class LooksRecords extends Records {
  constructor() {
    super(structs.Looks);
  }

  setTints({ first, count, values, stride }: MemberRun): void {
    const bytes = new Uint8ClampedArray(this.words.buffer);
    for (let member = first, from = 0; member < first + count; member++, from += stride) {
      for (let channel = 0; channel < 3; channel++)
        bytes[4 * (member * LOOKS_WORDS + Looks.tint) + channel] = 255 * (1 - values[from + channel]);
    }
    this.touch(first, count);
  }
}
