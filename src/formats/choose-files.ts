import { RigstageError } from '../rig/error.ts';
import { type Format, formatByName } from './detect-format.ts';
import { listPaths } from './given-file.ts';
import { baseName, splitPath } from './link-path.ts';
import type { Warnings } from './model-file.ts';
import type { SurveyedFile } from './survey-files.ts';

export interface Choice {
  /** One file, or the OBJ files of one figure. */
  readonly model: readonly SurveyedFile[];
  /** Files that bring only clips. */
  readonly motions: readonly SurveyedFile[];
}

const MODEL_FORMATS = 'a .glb, .gltf, .obj or .bvh file';
const OTHER_MODEL = /\.(fbx|dae|stl|ply|3ds|blend|max|m[ab]|usd[acz]?|abc|c4d|skp|3mf)$/i;

const ofFormat = (files: readonly SurveyedFile[], ...formats: Format[]): SurveyedFile[] =>
  files.filter(({ format }) => format && formats.includes(format));

/** Lower for a file nearer the top of what was given. A zip buries it deeper than any folders do. */
const depthOf = ({ path, zipDepth }: SurveyedFile): number => 1000 * zipDepth + splitPath(path).length;

function refuse(files: readonly SurveyedFile[], wanted: string, remedy: string): never {
  const [pointer] = ofFormat(files, 'lfs-pointer');
  const foreign = files.find(({ path }) => OTHER_MODEL.test(path));
  let message = `None of ${listPaths(files)} is ${wanted}. ${remedy}.`;
  if (pointer)
    message = `${pointer.path}: it is a Git LFS pointer, not the file itself. Fetch it with "git lfs pull".`;
  else if (foreign) message = `${foreign.path}: this format is not read. Export it as glTF 2.0 (.glb).`;
  else if (files.length === 0) message = `There are no files in what was given. ${remedy}.`;
  else if (files.length === 1) message = `${files[0].path}: it is not ${wanted}. ${remedy}.`;
  throw new RigstageError('invalid-file', message);
}

/** Files whose content told nothing, as the formats that their names claim. */
function byName(files: readonly SurveyedFile[]): SurveyedFile[] {
  return files.flatMap((file) => (file.format ? [] : { ...file, format: formatByName(file.path) }));
}

async function holdsOnlyClips(file: SurveyedFile): Promise<boolean> {
  const { readContainer } = await import('./gltf/container.ts');
  try {
    const json = readContainer(await file.read()).json as { meshes?: unknown[]; animations?: unknown[] };
    return !json.meshes?.length && Boolean(json.animations?.length);
  } catch {
    // Reading it in earnest, if it is chosen, tells what is wrong.
    return false;
  }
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
  const meshed: SurveyedFile[] = [];
  for (const file of ofFormat(candidates, 'gltf', 'obj')) {
    if (file.format === 'obj' || candidates.length === 1 || !(await holdsOnlyClips(file))) meshed.push(file);
  }
  const isMeshed = new Set(meshed);
  const motions = ofFormat(files, 'gltf', 'bvh', 'poses').filter((file) => !isMeshed.has(file));
  const damaged = ofFormat(byName(files), 'gltf', 'obj', 'bvh');

  const [topmost] = meshed.toSorted(
    (a, b) => depthOf(a) - depthOf(b) || +(a.format === 'obj') - +(b.format === 'obj'),
  );
  const first = topmost ?? damaged[0] ?? ofFormat(motions, 'bvh')[0] ?? candidates[0];
  if (!first && motions.length > 0 && !files.some(({ path }) => OTHER_MODEL.test(path))) {
    throw new RigstageError(
      'invalid-file',
      `${listPaths(motions)}: pose text holds angles, but no figure to turn. Open it together with a model, or add it to one that is loaded (model.loadClips).`,
    );
  }
  if (!first) refuse(files, 'a model', `Give ${MODEL_FORMATS}`);

  const model = topmost?.format === 'obj' ? gatherParts(topmost, meshed) : [first];
  const isChosen = new Set(model);
  const others = meshed.filter((file) => !isChosen.has(file));
  if (others.length > 0) {
    const verb = model.length > 1 ? 'are' : 'is';
    warnings.add(
      `Several models were given: ${listPaths(model)} ${verb} loaded, and not ${listPaths(others)}.`,
    );
  }
  const misnamed = damaged.filter((file) => file !== first);
  if (misnamed.length > 0) {
    warnings.add(`Left out as damaged, or not what the extension says: ${listPaths(misnamed)}.`);
  }
  for (const { path } of ofFormat(files, 'lfs-pointer')) {
    warnings.add(`${path} is a Git LFS pointer, and is left out. Fetch it with "git lfs pull".`);
  }
  return { model, motions: motions.filter((file) => file !== first) };
}

/** Picks the files that can add clips to a model that is already there. */
export function chooseMotions(files: readonly SurveyedFile[]): SurveyedFile[] {
  const motions = ofFormat(files, 'gltf', 'bvh', 'poses');
  if (motions.length > 0) return motions;
  const damaged = ofFormat(byName(files), 'gltf', 'bvh');
  if (damaged.length > 0) return damaged;
  // Pose text has no mark of its own, so its reader is the one to say what is wrong with a lone file.
  const [only] = files;
  if (files.length === 1 && !only.format && !OTHER_MODEL.test(only.path))
    return [{ ...only, format: 'poses' }];
  return refuse(files, 'a file of clips', 'Give a .glb, .gltf or .bvh file, or pose text');
}
