import { h } from 'preact';
import { isAboutOtherFigures } from '../../../formats/files/figures.ts';
import { baseName, decodeLink } from '../../../formats/files/paths.ts';
import type { ModelSource, Read } from '../../../formats/read-model.ts';
import { type Rig, RigstageError } from '../../../index.ts';
import { addPicture } from '../../../project/rigging/add-parts.ts';
import { nameOfFiles } from '../../message.ts';
import { openPoses } from '../export/poses/open-poses.tsx';
import { openMotions } from '../motion/open-motions.tsx';
import { addJoints } from '../rigging/rig-actions.ts';
import { offerRigging } from '../rigging/rig-for-me.ts';
import { suggestFlip } from '../rigging/texture-actions.ts';
import type { ProjectSwitcher } from '../storage/project-switcher.ts';
import type { Studio } from '../studio.ts';
import { addMusic } from '../timeline/music/add-music.ts';
import { askForFigure } from './figure-dialog.tsx';
import { importModel, openAlone } from './import-model.ts';
import { openEnvironment } from './open-environment.ts';
import { PictureDialog } from './picture-dialog.tsx';
import { readPicture } from './read-picture.ts';
import { runFileJob } from './run-file-job.ts';
import { isModel, sortFiles } from './sort-files.ts';

const titles = (name: string) => ({ busy: `Opening ${name}…`, failed: `Could not open ${name}` });

/** What to do with a model: open it as a project, take only its clips, or go by what it is and what is open. */
export type Use = 'project' | 'motion' | 'any';

/** The bones that a BVH file is drawn with only stand in for a figure. */
const isMotion = ({ name, parts, clips }: Rig): boolean =>
  clips.length > 0 && (parts.length === 0 || /\.bvh$/i.test(name));

/** Reads a model, after asking which if the files hold several. Gives nothing if that fails or is cancelled. */
async function readChosen(
  studio: Studio,
  name: string,
  source: ModelSource,
  use: Use,
): Promise<Read | undefined> {
  const readFigure = (figure?: string): Promise<Read | undefined> =>
    studio.notices.run(titles(name), (...watch) => runFileJob('model', { source, figure }, ...watch));
  const read = await readFigure();
  if (!read?.figures || use === 'motion') return read;
  const chosen = await askForFigure(studio, read.figures);
  const result = chosen === read.figures[0] ? read : chosen && (await readFigure(chosen.name));
  // The dialog has shown what is left out.
  return result && { ...result, warnings: result.warnings.filter((line) => !isAboutOtherFigures(line)) };
}

/** Gives false if it could not be read. `models` are those of the source's files that may each hold a motion. */
async function openModel(
  switcher: ProjectSwitcher,
  name: string,
  source: ModelSource,
  use: Use,
  models: File[] = [],
): Promise<boolean> {
  const { studio } = switcher;
  const read = await readChosen(studio, name, source, use);
  if (!read) return false;
  const hasFigure = studio.project.peek().joints.length > 0;
  if (use === 'project' || !hasFigure || (use === 'any' && !isMotion(read.rig))) {
    const before = studio.project.peek();
    await (use === 'project' ? openAlone : importModel)(switcher, read.rig);
    studio.warn(`${read.rig.name} opened with warnings`, read.warnings);
    if (studio.project.peek() !== before) {
      offerRigging(studio);
      // glTF and FBX files come with their pictures the right way up. Those of OBJ files are often bound in code.
      if (!/\.(gltf|glb|vrm|fbx)$/i.test(read.rig.name)) void suggestFlip(studio);
    }
    return true;
  }
  const others = 'files' in source ? source.files.filter((file) => !models.includes(file)) : [];
  const reads =
    models.length > 1
      ? await studio.notices.run(titles(name), (...watch) =>
          runFileJob('motions', { models, others }, ...watch),
        )
      : [read];
  if (reads) await openMotions(switcher, reads);
  return reads !== undefined;
}

async function openPictures(studio: Studio, files: readonly File[]): Promise<void> {
  const read = await Promise.all(files.map(readPicture));
  if (read.length === 1) studio.dialog.value = h(PictureDialog, { studio, ...read[0] });
  else {
    addJoints(studio, 'add pictures', (project) =>
      read.reduce((before, { picture, aspect }) => addPicture(before, picture, aspect), project),
    );
  }
}

async function openSorted(switcher: ProjectSwitcher, files: readonly File[], use: Use): Promise<void> {
  const { studio } = switcher;
  const { projects, models, zips, music, pictures, environments, poses, others } = await sortFiles(files);
  // A zip beside a model is a copy of it, or holds what it links to: the model's reader sees to both.
  if (zips.length > 0 && models.length + projects.length === 0) {
    const inside = await studio.notices.run(titles(nameOfFiles(zips)), (...watch) =>
      runFileJob('unzip', zips, ...watch),
    );
    return (
      inside &&
      openSorted(switcher, [...inside, ...music, ...pictures, ...environments, ...poses, ...others], use)
    );
  }
  const unused = [...projects.slice(1), ...music.slice(1), ...environments.slice(1), ...poses.slice(1)];
  if (projects.length > 0) {
    const scene = await studio.notices.run(titles(projects[0].name), (...watch) =>
      runFileJob('project', projects[0], ...watch),
    );
    // What came with it is not meant for the project that stays open.
    if (!scene || !(await switcher.begin(scene))) return;
    unused.push(...models, ...zips, ...pictures);
  } else if (models.length > 0 || music.length + pictures.length + environments.length + poses.length === 0) {
    // The reader knows a model under any name, and says what is wrong with files that hold none.
    const given = [...models, ...zips, ...pictures, ...others];
    const name = nameOfFiles(models.length > 0 ? models : files);
    if (!(await openModel(switcher, name, { files: given.length > 0 ? given : files }, use, models))) return;
  } else if (pictures.length > 0) await openPictures(studio, pictures);
  if (environments.length > 0) await openEnvironment(studio, environments[0]);
  if (music.length > 0) await addMusic(studio, music[0]);
  if (poses.length > 0) openPoses(studio, poses[0]);
  studio.notices.warn(
    'Some files were left out',
    unused.map(({ name }) => `${name}: open it by itself.`),
  );
}

/** Opens whatever the user brings: a project, models with their files, clips, music, pictures, an environment or pose text. */
export function openFiles(
  switcher: ProjectSwitcher,
  files: readonly File[],
  use: Use = 'any',
): Promise<void> {
  if (files.length === 0) return Promise.resolve();
  return openSorted(switcher, files, use).catch((error) =>
    switcher.studio.notices.fail(titles(nameOfFiles(files)).failed, error),
  );
}

/** Opens files of this page's own origin. A link from elsewhere must not make the studio fetch from anywhere. */
export async function openAddresses(switcher: ProjectSwitcher, addresses: readonly string[]): Promise<void> {
  const name = addresses.length === 1 ? decodeLink(baseName(addresses[0])) : `${addresses.length} files`;
  const source = await switcher.studio.notices.run(titles(name), async (signal) => {
    const urls = addresses.map((address) => new URL(address, location.href));
    const foreign = urls.find(({ origin }) => origin !== location.origin);
    if (foreign) {
      throw new RigstageError(
        'invalid-argument',
        `${foreign} is on another site. Download it, and drop the file here.`,
      );
    }
    if (urls.length === 1 && isModel(urls[0].pathname)) return urls[0].href;
    const fetchFile = async (url: URL): Promise<File> => {
      const response = await fetch(url, { signal });
      if (response.ok) return new File([await response.blob()], decodeLink(url.pathname.slice(1)));
      throw new RigstageError(
        'missing-file',
        `The server answered ${response.status} for ${url}. Check the address.`,
      );
    };
    return Promise.all(urls.map(fetchFile));
  });
  if (typeof source === 'string') await openModel(switcher, name, { url: source }, 'project');
  else if (source) await openFiles(switcher, source, 'project');
}
