import { RigstageError } from '../../rig/error.ts';
import type { FbxOutline } from '../fbx/outline.ts';
import type { Outline } from '../gltf/file/outline.ts';
import type { Warnings } from '../model-file.ts';
import type { Progress } from '../progress.ts';
import { type Format, formatByName } from './detect-format.ts';
import {
  depthOf,
  type Figure,
  type FoundFigure,
  findFigure,
  listFigures,
  SEVERAL_MODELS,
} from './figures.ts';
import { stemOf } from './paths.ts';
import type { SurveyedFile } from './survey-files.ts';
import { isForeignModel, listPaths, refuse, warnOfUnread } from './unread-files.ts';

export interface Choice {
  /** One file, or the OBJ files of one figure. */
  readonly model: readonly SurveyedFile[];
  /** Files that bring only clips. */
  readonly motions: readonly SurveyedFile[];
  /** All that there are to choose from, with the default first. */
  readonly figures?: readonly Figure[];
}

/** In the order in which they win a tie. */
const MODELS: readonly Format[] = ['gltf', 'fbx', 'obj', 'bvh'];
const MOTIONS: readonly Format[] = ['gltf', 'fbx', 'bvh', 'poses'];
const MODEL_FORMATS = 'a .glb, .gltf, .fbx, .obj or .bvh file';

const ofFormat = (files: readonly SurveyedFile[], ...formats: Format[]): SurveyedFile[] =>
  files.filter(({ format }) => format && formats.includes(format));

/** Files whose content told nothing, as the formats that their names claim. */
function byName(files: readonly SurveyedFile[]): SurveyedFile[] {
  return files.flatMap((file) => (file.format ? [] : { ...file, format: formatByName(file.path) }));
}

type Outlines = ReadonlyMap<SurveyedFile, Outline & Partial<FbxOutline>>;

async function readOutlines(files: readonly SurveyedFile[]): Promise<Outlines> {
  const outlines = new Map<SurveyedFile, Outline>();
  for (const file of ofFormat(files, 'gltf', 'fbx')) {
    const { readOutline } =
      file.format === 'fbx' ? await import('../fbx/outline.ts') : await import('../gltf/file/outline.ts');
    try {
      outlines.set(file, readOutline(await file.read()));
    } catch {
      // Reading it in full, if it is chosen, tells what is wrong.
    }
  }
  return outlines;
}

/** An FBX file that cannot be read, such as one of version 6, does not keep another file from being the model. */
function hasMesh(file: SurveyedFile, outlines: Outlines): boolean {
  const outline = outlines.get(file);
  if (file.format === 'fbx') return Boolean(outline?.hasMeshes);
  return file.format !== 'bvh' && (!outline?.hasClips || outline.hasMeshes);
}

/** The likeliest model among files with meshes. Of several characters, that is the one that comes without motion. */
function pickModel(meshed: readonly SurveyedFile[], outlines: Outlines): SurveyedFile | undefined {
  const isCharacter = (file: SurveyedFile, hasClips: boolean): boolean =>
    Boolean(outlines.get(file)?.hasBones) && outlines.get(file)?.hasClips === hasClips;
  const hasMotion = meshed.some((file) => isCharacter(file, true));
  const ranks: ((file: SurveyedFile) => number)[] = [
    (file) => Number(Boolean(outlines.get(file)?.isMixamoMotion)),
    depthOf,
    (file) => Number(hasMotion && !isCharacter(file, false)),
    ({ format }) => MODELS.indexOf(format as Format),
    (file) => Number(file.format === 'fbx' && outlines.get(file)?.hasClips),
  ];
  return meshed.toSorted((a, b) => ranks.reduce((order, rank) => order || rank(a) - rank(b), 0))[0];
}

/**
 * Mixamo and Blender save each clip with the whole figure again, and a library of motion comes on a mannequin. A file
 * of the same name is only a copy, and a folder of many animated characters holds separate figures, not one figure's
 * clips.
 */
function findTakes(first: SurveyedFile, meshed: readonly SurveyedFile[], outlines: Outlines): SurveyedFile[] {
  const stems = new Set([stemOf(first.path)]);
  const own = outlines.get(first);
  const takesAny = own !== undefined && (!own.hasClips || meshed.length === 2);
  return [...outlines].flatMap(([file, { hasMeshes, hasClips, hasBones, skeleton, isMixamoMotion }]) => {
    const suits = (skeleton !== '' && skeleton === own?.skeleton) || (hasBones && takesAny);
    if (!(hasMeshes && (isMixamoMotion || (hasClips && suits))) || stems.has(stemOf(file.path))) return [];
    stems.add(stemOf(file.path));
    return file;
  });
}

/** The figures among files with meshes. The first is that of `likeliest`, whose takes are no figures of their own. */
async function findFigures(
  likeliest: SurveyedFile,
  meshed: readonly SurveyedFile[],
  outlines: Outlines,
  progress: Progress,
): Promise<FoundFigure[]> {
  const alone = (file: SurveyedFile): FoundFigure => ({ kind: 'model', files: [file] });
  const objs = ofFormat(meshed, 'obj');
  const ofObjs =
    objs.length > 1
      ? await (await import('../obj/group-files.ts')).groupFiles(objs, progress)
      : objs.map(alone);
  const listed = new Set([likeliest, ...objs, ...findTakes(likeliest, meshed, outlines)]);
  const others = meshed.filter((file) => !listed.has(file)).map(alone);
  return [...(likeliest.format === 'obj' ? [] : [alone(likeliest)]), ...ofObjs, ...others];
}

function warnOfOthers(
  model: readonly SurveyedFile[],
  others: readonly SurveyedFile[],
  found: readonly FoundFigure[],
  warnings: Warnings,
): void {
  const copies = new Set(found.flatMap(({ files, parts }) => (parts === model ? files : [])));
  for (const { path } of copies)
    warnings.add(`${SEVERAL_MODELS}: ${path} is the whole figure again, beside its parts, and is left out.`);
  const unused = others.filter((file) => !copies.has(file));
  if (unused.length === 0) return;
  const verb = model.length > 1 ? 'are' : 'is';
  warnings.add(`${SEVERAL_MODELS}: ${listPaths(model)} ${verb} loaded, and not ${listPaths(unused)}.`);
}

/** Picks the model among a source's files, and those that add clips to it. `wanted` is the name of a figure. */
export async function chooseFiles(
  files: readonly SurveyedFile[],
  warnings: Warnings,
  progress: Progress,
  wanted?: string,
): Promise<Choice> {
  const candidates = ofFormat(files, ...MODELS);
  const outlines = await readOutlines(candidates.length > 1 ? candidates : []);
  const meshed = candidates.filter((file) => hasMesh(file, outlines));
  const isMeshed = new Set(meshed);
  const motions = ofFormat(files, ...MOTIONS).filter((file) => !isMeshed.has(file));
  const damaged = ofFormat(byName(files), ...MODELS);
  const unsurveyed = ofFormat(candidates, 'fbx').find((file) => !outlines.has(file));

  const topmost = pickModel(meshed, outlines);
  const likeliest = topmost ?? unsurveyed ?? damaged[0] ?? ofFormat(motions, 'bvh')[0] ?? candidates[0];
  if (!likeliest && motions.length > 0 && !files.some(({ path }) => isForeignModel(path))) {
    throw new RigstageError(
      'invalid-file',
      `${listPaths(motions)}: pose text holds angles, but no figure to turn. Open it together with a model, or add it to one that is loaded (model.loadClips).`,
    );
  }
  if (!likeliest) refuse(files, 'a model', `Give ${MODEL_FORMATS}`);

  const found = await findFigures(likeliest, topmost ? meshed : [likeliest], outlines, progress);
  const figures = listFigures(found);
  const model = found[wanted === undefined ? 0 : findFigure(figures, wanted)].files;
  const [first] = model;
  const takes = findTakes(first, meshed, outlines);
  if (takes.length > 0) {
    warnings.add(`Only clips are taken from ${listPaths(takes)}, and the figure from ${first.path}.`);
  }
  const isChosen = new Set([...model, ...takes]);
  const others = meshed.filter((file) => !isChosen.has(file));
  warnOfOthers(model, others, found, warnings);
  warnOfUnread(
    files,
    damaged.filter((file) => file !== first),
    warnings,
  );
  return { model, motions: [...takes, ...motions.filter((file) => file !== first)], figures };
}

/** Picks the files that can add clips to a model that is already there. */
export function chooseMotions(files: readonly SurveyedFile[], warnings: Warnings): SurveyedFile[] {
  const motions = ofFormat(files, ...MOTIONS);
  const damaged = ofFormat(byName(files), 'gltf', 'fbx', 'bvh');
  if (motions.length > 0) {
    warnOfUnread(files, damaged, warnings);
    return motions;
  }
  if (damaged.length > 0) return damaged;
  // Pose text has no mark of its own, so its reader is the one to say what is wrong with a lone file.
  const [only] = files;
  if (files.length === 1 && !only.format && !isForeignModel(only.path)) return [{ ...only, format: 'poses' }];
  return refuse(files, 'a file of clips', 'Give a .glb, .gltf, .fbx or .bvh file, or pose text');
}
