import { RigstageError } from '../rig/error.ts';
import { type Format, formatByName } from './detect-format.ts';
import type { Outline } from './gltf/outline.ts';
import { baseName, splitPath, stemOf } from './link-path.ts';
import type { Warnings } from './model-file.ts';
import type { SurveyedFile } from './survey-files.ts';
import { isForeignModel, listPaths, refuse, warnOfUnread } from './unread-files.ts';

export interface Choice {
  /** One file, or the OBJ files of one figure. */
  readonly model: readonly SurveyedFile[];
  /** Files that bring only clips. */
  readonly motions: readonly SurveyedFile[];
}

const MODEL_FORMATS = 'a .glb, .gltf, .obj or .bvh file';

const ofFormat = (files: readonly SurveyedFile[], ...formats: Format[]): SurveyedFile[] =>
  files.filter(({ format }) => format && formats.includes(format));

/** Lower for a file nearer the top of what was given. A zip buries it deeper than any folders do. */
const depthOf = ({ path, zipDepth }: SurveyedFile): number => 1000 * zipDepth + splitPath(path).length;

/** Files whose content told nothing, as the formats that their names claim. */
function byName(files: readonly SurveyedFile[]): SurveyedFile[] {
  return files.flatMap((file) => (file.format ? [] : { ...file, format: formatByName(file.path) }));
}

async function readOutlines(files: readonly SurveyedFile[]): Promise<Map<SurveyedFile, Outline>> {
  const outlines = new Map<SurveyedFile, Outline>();
  for (const file of ofFormat(files, 'gltf')) {
    const { readOutline } = await import('./gltf/outline.ts');
    try {
      outlines.set(file, readOutline(await file.read()));
    } catch {
      // Reading it in earnest, if it is chosen, tells what is wrong.
    }
  }
  return outlines;
}

/** Mixamo and Blender save each clip with the whole figure again. A file of the same name is only a copy. */
function findTakes(first: SurveyedFile, outlines: ReadonlyMap<SurveyedFile, Outline>): SurveyedFile[] {
  const stems = new Set([stemOf(first.path)]);
  return [...outlines].flatMap(([file, { hasMeshes, hasClips, skeleton }]) => {
    const isTake = hasMeshes && hasClips && skeleton !== '' && skeleton === outlines.get(first)?.skeleton;
    if (!isTake || stems.has(stemOf(file.path))) return [];
    stems.add(stemOf(file.path));
    return file;
  });
}

/** All OBJ files are one figure, but for copies: those of the same name further down, and those in a zip beside. */
function gatherParts(first: SurveyedFile, models: readonly SurveyedFile[]): SurveyedFile[] {
  const parts = ofFormat(models, 'obj').filter(({ zipDepth }) => zipDepth === first.zipDepth);
  const topmost = new Map<string, number>();
  for (const part of parts) {
    const name = baseName(part.path);
    topmost.set(name, Math.min(depthOf(part), topmost.get(name) ?? Number.POSITIVE_INFINITY));
  }
  return parts.filter((part) => depthOf(part) === topmost.get(baseName(part.path)));
}

/** Picks the model among a source's files, and those that add clips to it. */
export async function chooseFiles(files: readonly SurveyedFile[], warnings: Warnings): Promise<Choice> {
  const candidates = ofFormat(files, 'gltf', 'obj', 'bvh');
  const outlines = await readOutlines(candidates.length > 1 ? candidates : []);
  const meshed = ofFormat(candidates, 'gltf', 'obj').filter((file) => {
    const outline = outlines.get(file);
    return !outline?.hasClips || outline.hasMeshes;
  });
  const isMeshed = new Set(meshed);
  const motions = ofFormat(files, 'gltf', 'bvh', 'poses').filter((file) => !isMeshed.has(file));
  const damaged = ofFormat(byName(files), 'gltf', 'obj', 'bvh');

  const [topmost] = meshed.toSorted(
    (a, b) => depthOf(a) - depthOf(b) || +(a.format === 'obj') - +(b.format === 'obj'),
  );
  const first = topmost ?? damaged[0] ?? ofFormat(motions, 'bvh')[0] ?? candidates[0];
  if (!first && motions.length > 0 && !files.some(({ path }) => isForeignModel(path))) {
    throw new RigstageError(
      'invalid-file',
      `${listPaths(motions)}: pose text holds angles, but no figure to turn. Open it together with a model, or add it to one that is loaded (model.loadClips).`,
    );
  }
  if (!first) refuse(files, 'a model', `Give ${MODEL_FORMATS}`);

  const model = topmost?.format === 'obj' ? gatherParts(topmost, meshed) : [first];
  const takes = findTakes(first, outlines);
  if (takes.length > 0) {
    warnings.add(`Only clips are taken from ${listPaths(takes)}, and the figure from ${first.path}.`);
  }
  const isChosen = new Set([...model, ...takes]);
  const others = meshed.filter((file) => !isChosen.has(file));
  if (others.length > 0) {
    const verb = model.length > 1 ? 'are' : 'is';
    warnings.add(
      `Several models were given: ${listPaths(model)} ${verb} loaded, and not ${listPaths(others)}.`,
    );
  }
  warnOfUnread(
    files,
    damaged.filter((file) => file !== first),
    warnings,
  );
  return { model, motions: [...takes, ...motions.filter((file) => file !== first)] };
}

/** Picks the files that can add clips to a model that is already there. */
export function chooseMotions(files: readonly SurveyedFile[], warnings: Warnings): SurveyedFile[] {
  const motions = ofFormat(files, 'gltf', 'bvh', 'poses');
  const damaged = ofFormat(byName(files), 'gltf', 'bvh');
  if (motions.length > 0) {
    warnOfUnread(files, damaged, warnings);
    return motions;
  }
  if (damaged.length > 0) return damaged;
  // Pose text has no mark of its own, so its reader is the one to say what is wrong with a lone file.
  const [only] = files;
  if (files.length === 1 && !only.format && !isForeignModel(only.path)) return [{ ...only, format: 'poses' }];
  return refuse(files, 'a file of clips', 'Give a .glb, .gltf or .bvh file, or pose text');
}
