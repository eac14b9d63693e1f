// A material is written as its file had it, but for the fields that have been changed since. One that came from no
// glTF file is written as a change to an empty one.

import {
  finishOf,
  highlightRoughness,
  type Material,
  type Picture,
  SLOT_NAMES,
  type Texture,
} from '../../../rig/material.ts';
import { toLinear } from '../../../view/color.ts';
import type { Warnings } from '../../model-file.ts';
import { dig, isObject } from '../file/json.ts';
import { parseJson } from '../file/lenient.ts';
import { LAST_UV_SET, SLOT_PATHS } from '../file/material-schema.ts';
import { passthroughMaterial } from '../file/schema.ts';
import { noteHighlight, toHighlight } from '../materials/highlight.ts';
import { DIELECTRIC_REFLECTANCE } from '../materials/materials.ts';
import { type EntryWriter, type Fragment, parseFragment } from './entries.ts';
import { type Draft, objectAt, visitFields } from './glb-builder.ts';
import { readFragment } from './read-fragment.ts';
import { addTexture } from './textures.ts';

const GLOSSY = 'KHR_materials_pbrSpecularGlossiness';
const STRENGTH = 'KHR_materials_emissive_strength';
const TRANSMISSION = 'KHR_materials_transmission';
/** A slot, the material's field for its factor, and that factor's name in glTF. */
const MAP_FACTORS = [
  ['normalTexture', 'normalScale', 'scale'],
  ['occlusionTexture', 'occlusionStrength', 'strength'],
] as const;

/** Numbers may differ in their last digits, since the same sums round differently from one browser to the next. */
function isSame(a: unknown, b: unknown): boolean {
  if (typeof a === 'number' && typeof b === 'number')
    return Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), 1);
  if (Array.isArray(a) && Array.isArray(b)) return a.every((item, i) => isSame(item, b[i]));
  return a === b;
}

function outline(texture: Texture | undefined): unknown {
  if (!texture) return undefined;
  const { picture, uvSet, transform, wrap, magnify, minify = 'linear', mipmaps = 'linear' } = texture;
  return [picture.bytes, uvSet, transform, wrap, magnify, minify, mipmaps];
}

const areFractions = (...factors: unknown[]): boolean =>
  factors.flat().every((factor) => factor === undefined || (Number(factor) >= 0 && Number(factor) <= 1));

/** A material's JSON, while the changes are made to it. */
class MaterialDraft {
  readonly fragment: Fragment;
  readonly pictures: Picture[];
  readonly #wanted: Material;
  readonly #warnings: Warnings;

  constructor(wanted: Material, warnings: Warnings) {
    this.fragment = wanted.gltf ? parseFragment(wanted.gltf) : { entry: {} };
    this.pictures = [...(wanted.gltf?.pictures ?? [])];
    this.#wanted = wanted;
    this.#warnings = warnings;
  }

  #read(): Material {
    return readFragment(this.fragment, this.pictures);
  }

  #differs(read: Material, ...fields: (keyof Material)[]): boolean {
    return fields.some((field) => !isSame(read[field], this.#wanted[field]));
  }

  #at(...path: string[]): Draft {
    return objectAt(this.fragment.entry, ...path);
  }

  /** Present only in a material that has specular-glossiness, which then counts instead of metallic-roughness. */
  get #glossy(): Draft | undefined {
    return dig(this.fragment.entry, 'extensions', GLOSSY) as Draft | undefined;
  }

  #setColor(read: Material): void {
    const { color, opacity } = this.#wanted;
    const pbr = this.#at('pbrMetallicRoughness');
    if (!this.#differs(read, 'color', 'opacity') && areFractions(pbr.baseColorFactor)) return;
    pbr.baseColorFactor = [...toLinear(color), opacity];
    if (this.#glossy) this.#glossy.diffuseFactor = pbr.baseColorFactor;
  }

  #setTextures(read: Material): void {
    for (const slot of SLOT_NAMES) {
      const wanted = this.#wanted[slot];
      if (isSame(outline(read[slot]), outline(wanted))) continue;
      const use = wanted && addTexture(wanted, this.fragment, this.pictures, this.#warnings);
      const path = SLOT_PATHS[slot];
      this.#at(...path.slice(0, -1))[path[path.length - 1]] = use;
      if (slot === 'texture' && this.#glossy) this.#glossy.diffuseTexture = use;
    }
  }

  #setMapFactors(): void {
    const read = this.#read();
    for (const [slot, field, name] of MAP_FACTORS) {
      const factor = this.#wanted[field] ?? 1;
      const isValid = field === 'normalScale' || areFractions(dig(this.fragment.entry, slot, name));
      if (this.#wanted[slot] && !(isValid && isSame(read[field] ?? 1, factor))) this.#at(slot)[name] = factor;
    }
  }

  /** Writes the factors that were stated and are not the file's, over those that a highlight implies. Tells if any were. */
  #setFinish(read: Material | undefined): boolean {
    const wanted = this.#wanted;
    const finish = finishOf(wanted);
    const changed = (['metallic', 'roughness'] as const).filter(
      (field) =>
        (wanted[field] !== undefined || wanted.metallicRoughnessTexture) &&
        !isSame(read?.[field], finish[field]),
    );
    for (const field of changed) this.#at('pbrMetallicRoughness')[`${field}Factor`] = finish[field];
    return changed.length > 0;
  }

  /** Undoes `toHighlight`. A material is a metal only if it has just the highlight that a metal would be given. */
  #setHighlight(setsMetallic: boolean): void {
    const { color, specular } = this.#wanted;
    const isMatt = specular.every((channel) => channel === 0);
    const roughness = highlightRoughness(this.#wanted);
    const metal = toHighlight(toLinear(color), roughness).specular;
    const isMetal = !isMatt && metal.every((channel, i) => Math.abs(channel - specular[i]) < 1e-4);
    const pbr = Object.assign(this.#at('pbrMetallicRoughness'), { roughnessFactor: roughness });
    if (setsMetallic) Object.assign(pbr, { metallicFactor: Number(isMetal) });
    if (!this.#glossy) return;
    this.#glossy.glossinessFactor = 1 - roughness;
    if (setsMetallic)
      this.#glossy.specularFactor = isMetal ? toLinear(color) : Array(3).fill(DIELECTRIC_REFLECTANCE);
  }

  #setEmissive(): void {
    const { emissive, emissiveTexture } = this.#wanted;
    const entry = this.#at();
    if (!this.#differs(this.#read(), 'emissive') && areFractions(entry.emissiveFactor)) return;
    const linear = toLinear(emissive);
    const strength = Math.max(...linear, 1);
    entry.emissiveFactor = linear.map((channel) => channel / strength);
    this.#at('extensions')[STRENGTH] = strength > 1 ? { emissiveStrength: strength } : undefined;
    // A map that was not drawn, because the factor was black, would now mask the emission.
    if (!emissiveTexture) entry.emissiveTexture = undefined;
  }

  #setTransmission(): void {
    const { transmission = 0 } = this.#wanted;
    if (isSame(this.#read().transmission ?? 0, transmission)) return;
    this.#at('extensions')[TRANSMISSION] = { transmissionFactor: transmission };
    if (transmission > 0) this.#at('pbrMetallicRoughness').metallicFactor = 0;
  }

  #setModes(read: Material): void {
    const { alpha, cutoff, twoSided, unlit } = this.#wanted;
    const entry = this.#at();
    if (this.#differs(read, 'alpha')) entry.alphaMode = alpha.toUpperCase();
    if (this.#differs(read, 'cutoff') || cutoff < 0) entry.alphaCutoff = Math.max(cutoff, 0);
    if (alpha !== 'mask') entry.alphaCutoff = undefined;
    if (this.#differs(read, 'twoSided')) entry.doubleSided = twoSided;
    if (this.#differs(read, 'unlit')) this.#at('extensions').KHR_materials_unlit = unlit ? {} : undefined;
  }

  applyChanges(): void {
    const wanted = this.#wanted;
    const read = this.#read();
    this.#setModes(read);
    this.#setColor(read);
    this.#setTextures(read);
    const pbr = this.#at('pbrMetallicRoughness');
    const isNew = !wanted.gltf || !areFractions(pbr.metallicFactor, pbr.roughnessFactor);
    const hasNewHighlight = isNew || this.#differs(read, 'specular', 'shininess');
    if (hasNewHighlight) this.#setHighlight(isNew || this.#differs(read, 'specular'));
    const hasNewFinish = this.#setFinish(isNew ? undefined : read);
    if (!wanted.unlit) {
      this.#setMapFactors();
      this.#setEmissive();
      this.#setTransmission();
    }
    const { extras = {} } = this.#at();
    if ((hasNewHighlight || hasNewFinish) && isObject(extras))
      this.#at('extras').phong = noteHighlight(wanted, parseJson(passthroughMaterial, this.fragment).entry);
  }
}

/** The material's entry for the file, and how many uv sets a mesh needs for its textures. */
export function writeMaterial(
  material: Material,
  entries: EntryWriter,
  warnings: Warnings,
): { entry: Draft; uvSets: number } {
  const draft = new MaterialDraft(material, warnings);
  draft.applyChanges();
  const entry = {
    name: material.name,
    ...entries.write(draft.fragment, draft.pictures, 'materials'),
  } as Draft;
  // Without its texture, the emissive factor would light the whole surface.
  if (draft.fragment.entry.emissiveTexture && !entry.emissiveTexture) entry.emissiveFactor = undefined;
  let uvSets = 0;
  visitFields(entry, (key, value) => {
    if (key === 'index') uvSets = Math.max(uvSets, 1);
    if (key === 'texCoord' && Number(value) <= LAST_UV_SET) uvSets = Math.max(uvSets, Number(value) + 1);
  });
  return { entry, uvSets };
}
