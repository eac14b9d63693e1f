import { ArrayChecker } from '../rig/check/check-arrays.ts';
import { checkRig } from '../rig/check/check-rig.ts';
import { rewording } from '../rig/check/check-value.ts';
import { RigstageError } from '../rig/error.ts';
import { once } from '../rig/memoize.ts';
import type { Rig } from '../rig/rig.ts';
import { EXPORT_AGAIN } from './damage.ts';
import type { Inspector } from './files/given-file.ts';
import type { Opener } from './files/open-files.ts';
import { baseName, sharedFolders, stemOf } from './files/paths.ts';
import type { SurveyedFile } from './files/survey-files.ts';
import type { ModelFile, Warnings } from './model-file.ts';
import { nameErrors } from './name-errors.ts';
import type { Progress } from './progress.ts';

/** What the steps of one `readModel` share. */
export interface Load {
  readonly open: Opener;
  readonly warnings: Warnings;
  /** Only the clips will be used, so no material is read and no picture is fetched. */
  readonly isMotion?: boolean;
  /** The range of the whole progress that belongs to a file. */
  readonly progressOf: (file: SurveyedFile) => Progress;
}

/** The shares of a file's time that go to getting its bytes. */
const READING = 0.05;
const UNZIPPING = 0.4;

// A browser takes a turn of its event loop for each `import()`, which is longer than reading a small model.
export const importGltf = once(() => import('./gltf/read-gltf.ts'));
const importFbx = once(() => import('./fbx/read-fbx.ts'));
const importBvh = once(() => import('./bvh/read-bvh.ts'));
const importObj = once(() => import('./obj/read-obj.ts'));

/** Opens a file and parses it. Errors name it. */
export function parseFile<Result>(
  file: SurveyedFile,
  { open, progressOf }: Load,
  parse: (opened: ModelFile, progress: Progress) => Promise<Result>,
  inspect?: Inspector,
): Promise<Result> {
  const progress = progressOf(file);
  const share = file.zipDepth > 0 ? UNZIPPING : READING;
  return nameErrors(baseName(file.path), async () =>
    parse(await open(file, progress.between(0, share), inspect), progress.between(share, 1)),
  );
}

/** A figure of several files is called after the folder or zip that holds them all, if there is one. */
function nameFigure(files: readonly SurveyedFile[]): string {
  if (files.length === 1) return baseName(files[0].path);
  const folder = sharedFolders(files.map(({ path }) => path)).at(-1);
  return folder ?? `${stemOf(files[0].path)} and ${files.length - 1} more`;
}

async function readUnchecked(files: readonly SurveyedFile[], load: Load, arrays: ArrayChecker): Promise<Rig> {
  const { warnings, isMotion } = load;
  const [first] = files;
  if (first.format === 'gltf') {
    const { readGltf } = await importGltf();
    return parseFile(first, load, (file, progress) =>
      readGltf(file, { warnings, progress, arrays, isMotion }),
    );
  }
  if (first.format === 'fbx') {
    const { readFbx } = await importFbx();
    return parseFile(first, load, (file, progress) => readFbx(file, warnings, progress, isMotion));
  }
  if (first.format === 'bvh') {
    const { readBvh } = await importBvh();
    return parseFile(first, load, ({ name, bytes }, progress) => readBvh(name, bytes, warnings, progress));
  }
  const { ObjFigure } = await importObj();
  const figure = new ObjFigure(files.length, warnings);
  for (const file of files)
    await parseFile(file, load, (opened, progress) => figure.add(opened, progress), figure.inspect);
  return figure.toRig(nameFigure(files));
}

/** Reads one glTF, FBX or BVH file, or the OBJ files of one figure, into a rig that has passed `checkRig`. */
export async function readRig(files: readonly SurveyedFile[], load: Load): Promise<Rig> {
  // Shared, so that no array that a reader has checked is scanned again.
  const arrays = new ArrayChecker();
  const rig = await readUnchecked(files, load, arrays);
  rewording(
    (message) => new RigstageError('invalid-file', `${message} ${EXPORT_AGAIN}`),
    () => checkRig(rig, arrays),
  );
  return rig;
}
