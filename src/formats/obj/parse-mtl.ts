import type { Rgb } from '../../rig/color.ts';
import { TextScanner } from '../text-scanner.ts';
import { LineWarnings } from './line-warnings.ts';
import { hasValue, readName } from './statement-text.ts';
import { parseTextureMap, type TextureMap } from './texture-map.ts';

const COLORS = ['kd', 'ks', 'ke'] as const;
const NUMBERS = ['ns', 'd', 'tr', 'illum'] as const;
const MAPS = ['map_kd', 'map_ke', 'map_d'] as const;

/** What an MTL file says of one material, under its keywords in lower case. */
export type MtlMaterial = Partial<
  Record<(typeof COLORS)[number], Rgb> &
    Record<(typeof NUMBERS)[number], number> &
    Record<(typeof MAPS)[number], TextureMap>
>;

const isOneOf = <Word extends string>(words: readonly Word[], word: string): word is Word =>
  words.includes(word as Word);

/** None unless all that is left of the line is numbers, but for a comment and the `-halo` of `d`. */
function readNumbers(scanner: TextScanner): number[] {
  const numbers: number[] = [];
  while (hasValue(scanner)) {
    const value = scanner.number();
    if (!Number.isNaN(value)) numbers.push(value);
    else if (scanner.word() !== '-halo') return [];
  }
  return numbers;
}

/** A material is only a look, so a line that cannot be read is skipped with a warning, which starts with the line. */
export function parseMtl(bytes: Uint8Array, warn: (text: string) => void): Map<string, MtlMaterial> {
  const scanner = new TextScanner(bytes);
  const faults = new LineWarnings(scanner);
  const materials = new Map<string, MtlMaterial>();
  let material: MtlMaterial = {};

  for (; scanner.skipToWord(); scanner.skipRest()) {
    const keyword = scanner.word().toLowerCase();
    if (keyword === 'newmtl') {
      material = {};
      materials.set(readName(scanner), material);
    } else if (isOneOf(MAPS, keyword)) {
      material[keyword] = parseTextureMap(readName(scanner));
    } else if (isOneOf(COLORS, keyword)) {
      const numbers = readNumbers(scanner);
      const [red, green = red, blue = red] = numbers;
      if (numbers.length === 1 || numbers.length >= 3) material[keyword] = [red, green, blue];
      else faults.add('a colour that is not three numbers is skipped');
    } else if (isOneOf(NUMBERS, keyword)) {
      const [value] = readNumbers(scanner);
      if (value === undefined) faults.add('a value that is not a number is skipped');
      else material[keyword] = value;
    }
  }
  faults.list().forEach(warn);
  return materials;
}
