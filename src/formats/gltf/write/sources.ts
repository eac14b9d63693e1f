// Writes what belongs to the files that a rig was made from: credits, licences and the humanoid table.

import type { Humanoid, HumanoidRole } from '../../../rig/retarget/roles.ts';
import type { Rig } from '../../../rig/rig.ts';
import type { SourceFile } from '../../../rig/sources.ts';
import { VRM_EXTENSIONS } from '../file/extensions.ts';
import { dig, isObject, type JsonObject, omit } from '../file/json.ts';
import { toVrm0Bone } from '../vrm.ts';
import type { EntryWriter } from './entries.ts';
import { type Draft, type GlbBuilder, objectAt } from './glb-builder.ts';

/** The bones that every version of VRM demands. */
const REQUIRED_ROLES: readonly HumanoidRole[] = [
  'hips',
  'spine',
  'head',
  ...(['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot'] as const).flatMap(
    (bone) => [`left${bone}`, `right${bone}`] as const,
  ),
];

/** A source file's kept entry, ready for the new file. */
interface Credit {
  readonly file: string;
  readonly entry: Draft;
}

/**
 * A glTF file has room for one credit. So the copyrights of other files join its own, a line each, and all that they
 * said of themselves is listed in `asset.extras.credits`.
 */
function addCredits(credits: readonly Credit[], glb: GlbBuilder): void {
  const asset = objectAt(glb.json, 'asset');
  for (const { file, entry } of credits) {
    const isCredited =
      entry.asset ||
      entry.extras ||
      dig(entry, 'vrm', 'meta') ||
      Object.keys(omit(Object(entry.scene), 'name')).length > 0;
    if (!isCredited) continue;
    const lines = [asset.copyright, dig(entry, 'asset', 'copyright')].flatMap((text) =>
      typeof text === 'string' && text ? text.split('\n') : [],
    );
    if (lines.length > 0) asset.copyright = [...new Set(lines)].join('\n');
    if (!isObject(asset.extras)) asset.extras = { value: asset.extras };
    const extras = objectAt(asset, 'extras');
    extras.credits = [extras.credits ?? [], { file, ...entry }].flat();
  }
}

/** Credits these files beside the one that the GLB already credits. */
export function creditSources(sources: readonly SourceFile[], glb: GlbBuilder, entries: EntryWriter): void {
  addCredits(
    sources.map((source) => ({ file: source.name, entry: entries.restore(source, 'file') })),
    glb,
  );
}

/** Writes the table and licence in the version of VRM that the figure came in. Returns whether that was possible. */
function writeVrm(
  { extension, specVersion, meta }: JsonObject,
  humanoid: Humanoid,
  glb: GlbBuilder,
): boolean {
  const name = VRM_EXTENSIONS.find((known) => known === extension);
  if (!name || REQUIRED_ROLES.some((role) => humanoid[role] === undefined)) return false;
  const bones = Object.entries(humanoid) as [HumanoidRole, number][];
  const humanBones =
    name === 'VRM'
      ? bones.map(([role, node]) => ({ bone: toVrm0Bone(role), node, useDefaultValues: true }))
      : Object.fromEntries(bones.map(([role, node]) => [role, { node }]));
  objectAt(glb.json, 'extensions')[name] = { specVersion, meta, humanoid: { humanBones } };
  glb.declare('extensionsUsed', name);
  return true;
}

/**
 * The GLB takes its credit from the first file that gave the rig a figure. Returns what that file's scene had besides
 * nodes.
 */
export function writeSources({ joints, sources = [] }: Rig, glb: GlbBuilder, entries: EntryWriter): Draft {
  const credits = sources.map((source) => ({
    ...source,
    file: source.name,
    entry: entries.restore(source, 'file'),
  }));
  const figures = credits.filter(({ motionOnly }) => !motionOnly);
  for (const { name, leftOut } of figures)
    if (leftOut.length > 0) glb.warnings.add(`Left out of what ${name} held: ${leftOut.join('; ')}.`);

  const humanoid: Partial<Record<HumanoidRole, number>> = {};
  for (const [i, { role }] of joints.entries()) if (role) humanoid[role] ??= i;
  const avatar = figures.find(({ entry }) => isObject(entry.vrm))?.entry;
  if (avatar && writeVrm(avatar.vrm as JsonObject, humanoid, glb)) avatar.vrm = undefined;
  else if (Object.keys(humanoid).length > 0) {
    const cause = avatar
      ? 'it lacks bones that VRM requires'
      : 'only a figure from a VRM file has the licence that it needs';
    glb.warnings.add(`The humanoid table is left out, because ${cause}.`);
  }

  const main = figures.at(0);
  const { asset, extras, scene, vrm } = main?.entry ?? {};
  Object.assign(objectAt(glb.json, 'asset'), asset);
  glb.json.extras = extras;
  addCredits(
    credits.map((credit) => (credit === main ? { file: credit.file, entry: { vrm } } : credit)),
    glb,
  );
  return Object(scene);
}
