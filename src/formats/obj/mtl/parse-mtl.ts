import type { Rgb } from '../../../view/color.ts';
import { baseName } from '../../files/paths.ts';
import { enforceLimit } from '../../limits.ts';
import { TextScanner } from '../../text/text-scanner.ts';
import { LineWarnings } from '../line-warnings.ts';
import { hasValue, readName } from '../statement-text.ts';
import { parseTextureMap, type TextureMap } from './texture-map.ts';

const COLORS = ['kd', 'ks', 'ke'] as const;
const NUMBERS = ['ns', 'd', 'tr', 'illum', 'pr', 'pm'] as const;
/** The maps whose pictures are read. The last is not drawn, but carried for an export. */
export const READ_MAPS = ['map_kd', 'map_ke', 'norm', 'map_ao', 'map_ks'] as const;
/** The maps that neither a rig nor glTF has a place for, and what each gives. */
export const OTHER_MAPS = {
  map_d: 'opacity',
  map_ka: 'ambient',
  map_ns: 'shininess',
  map_pr: 'roughness',
  map_pm: 'metallic',
  map_ps: 'sheen',
  map_tr: 'transparency',
  bump: 'bump',
  disp: 'displacement',
  decal: 'decal',
  refl: 'reflection',
} as const;
const MAPS = [...READ_MAPS, ...(Object.keys(OTHER_MAPS) as (keyof typeof OTHER_MAPS)[])];
/** A bump map holds heights, but many exporters put a normal map there. The name often tells. */
const NORMAL_MAP_NAME = /normal|(^|[^a-z])(n|nm|nor|norm|nrml?|ddn)([^a-z]|$)/i;
/** Blender 3 and later, which state their version here, write only normal maps. */
const BY_BLENDER = /^# Blender \d/;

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

/**
 * A material affects only the appearance, so a line that cannot be read is skipped with a warning, which starts with
 * the line.
 */
export function parseMtl(bytes: Uint8Array, warn: (text: string) => void): Map<string, MtlMaterial> {
  enforceLimit('materialBytes', bytes.length);
  const scanner = new TextScanner(bytes);
  const isByBlender = BY_BLENDER.test(String.fromCharCode(...scanner.bytes.subarray(0, 16)));
  const faults = new LineWarnings(scanner);
  const materials = new Map<string, MtlMaterial>();
  let material: MtlMaterial = {};

  for (; scanner.skipToWord(); scanner.skipRest()) {
    const keyword = scanner
      .word()
      .toLowerCase()
      .replace(/^map_(?=bump|norm|disp|decal|refl)/, '');
    if (keyword === 'newmtl') {
      material = {};
      materials.set(readName(scanner), material);
    } else if (isOneOf(MAPS, keyword)) {
      const map = parseTextureMap(readName(scanner));
      const isNormal =
        keyword === 'bump' &&
        map &&
        !material.norm &&
        (isByBlender || NORMAL_MAP_NAME.test(baseName(map.path)));
      material[isNormal ? 'norm' : keyword] = map;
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
