import structs from '../../../../shaders/engine/impostors/sheet.wgsl?layout';
import materialStructs from '../../../../shaders/engine/material.wgsl?layout';
import type { Vec3 } from '../../../rig/rig.ts';
import { moved } from '../../../view/camera.ts';
import { Feature } from '../../pack/features.ts';
import { structWords } from '../../struct-words.ts';
import { durationOfClip } from '../halfway-clips.ts';
import { LARGEST_SPECK, SIZE_CLASSES } from '../size-classes.ts';
import { FIRST_SHEET_ROW, FIRST_SLOT, MOST_SHEETS, SHEET_ROWS, SLOT_BITS } from '../table-rows.ts';
import type { ModelSheets, Sheet } from './sheet.ts';
import { classOfKey, clipOfKey, ringKeyOf, yawCount } from './sheet-key.ts';

const MATERIAL = materialStructs.Material.offsets;

/** A picture keeps only the strength of a highlight. Its colour and width are those of most of the model. */
function typicalHighlight({ model }: ModelSheets): { specular: Vec3; shininess: number } {
  const { ranges } = model.detail.levels[0];
  let color: Vec3 = [0, 0, 0];
  let [logShininess, total] = [0, 0];
  for (const { material, index } of model.batches) {
    const [red, green, blue] = material.slice(MATERIAL.specular);
    const weight = ranges[index][1] * Math.max(red, green, blue);
    color = moved(color, [red, green, blue], ranges[index][1]);
    logShininess += weight * Math.log(1 + material[MATERIAL.shininess]);
    total += weight;
  }
  return {
    specular: moved([0, 0, 0], color, 1 / (Math.max(...color) || 1)),
    shininess: Math.exp(logShininess / (total || 1)) - 1,
  };
}

function sheetWords({ owner, key, layout, place }: Sheet): Uint32Array<ArrayBuffer> {
  const { right, up, toward, middle, plane, depthRadius, wide, high, width, height } = layout;
  const tilt: Vec3 = [plane[0] - (plane[1] * wide + plane[2] * high) / 2, plane[1] * wide, plane[2] * high];
  const corner = moved(moved(moved(middle, right, -wide / 2), up, -high / 2), toward, tilt[0]);
  const across = moved(moved([0, 0, 0], right, wide), toward, tilt[1]);
  const sunk = layout.ground - corner[1] - Math.min(across[1], 0);
  const floats = new Float32Array(
    structWords(structs.Sheet, {
      corner,
      stepsASecond: layout.stepsASecond,
      across,
      duration: durationOfClip(owner.durations, clipOfKey(key)),
      up: moved(moved([0, 0, 0], up, high), toward, tilt[2]),
      lift: sunk > 0 && toward[1] > 1e-6 ? Math.min(sunk / toward[1], 2 * depthRadius) : 0,
      toward,
      depthRadius,
      ...typicalHighlight(owner),
      tilt,
      tintsGlow: Number(owner.model.batches.some(({ features }) => features & Feature.UNLIT)),
    }),
  );
  const words = new Uint32Array(floats.buffer);
  const { offsets } = structs.Sheet;
  words[offsets.place] = place.x | (place.y << 16);
  words[offsets.size] = width | (height << 16);
  words[offsets.picturesARow] = layout.picturesARow;
  words[offsets.lastStep] = layout.steps - 1;
  return words;
}

/** The whole sheets, as shaders/engine/impostors/sheet.wgsl finds and reads them. */
export class SheetTable {
  /** Whether the index must be written again. */
  isStale = true;
  readonly #write: (row: number, words: Uint32Array<ArrayBuffer>) => void;
  readonly #freeRows = Array.from({ length: MOST_SHEETS }, (_, i) => FIRST_SHEET_ROW + SHEET_ROWS * i);
  readonly #index = new Uint32Array(4 * FIRST_SHEET_ROW);

  constructor(write: (row: number, words: Uint32Array<ArrayBuffer>) => void) {
    this.#write = write;
  }

  get isEmpty(): boolean {
    return this.#freeRows.length === MOST_SHEETS;
  }

  add(sheet: Sheet): void {
    sheet.row = this.#freeRows.pop() as number;
    sheet.owner.sheets.set(sheet.key, sheet);
    this.#write(sheet.row, sheetWords(sheet));
    this.isStale = true;
  }

  remove({ owner, key, row }: Sheet): void {
    owner.sheets.delete(key);
    this.#freeRows.push(row);
    this.isStale = true;
  }

  /** Uploads the limits and the hash table, and brings each model's `rings` up to date. */
  writeIndex(owners: Iterable<ModelSheets>): void {
    if (!this.isStale) return;
    this.isStale = false;
    const words = this.#index.fill(0);
    let largest = 0;
    for (const { sheets, rings, entry, variant } of owners) {
      const owner = (entry.modelStart + variant) >>> 0;
      const yaws = new Map<number, number>();
      rings.clear();
      for (const { key, row } of sheets.values()) {
        let slot = Math.imul(key ^ Math.imul(owner, 2246822519), 2654435769) >>> (32 - SLOT_BITS);
        while (words[4 * (FIRST_SLOT + slot) + 2] !== 0) slot = (slot + 1) % 2 ** SLOT_BITS;
        words.set([owner, key, row], 4 * (FIRST_SLOT + slot));
        largest = Math.max(largest, 1.01 * SIZE_CLASSES[classOfKey(key)].pixels);
        const ring = ringKeyOf(key);
        yaws.set(ring, 1 + (yaws.get(ring) ?? 0));
        if (yaws.get(ring) === yawCount(ring)) rings.add(ring);
      }
    }
    new Float32Array(words.buffer).set(
      structWords(structs.ImpostorLimits, { largest, largestSpeck: LARGEST_SPECK }),
    );
    for (const [index, { quarter }] of SIZE_CLASSES.entries()) words[4 * (1 + index)] = quarter;
    this.#write(0, words);
  }
}
