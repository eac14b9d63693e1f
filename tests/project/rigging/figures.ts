import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { comparePaths } from '../../../src/formats/files/paths.ts';
import { readModel } from '../../../src/formats/read-model.ts';
import { projectFromRig } from '../../../src/project/from-rig.ts';

export const COURSE = join(import.meta.dirname, 'course-folder/model');
export const EXPECTED = JSON.parse(readFileSync(join(COURSE, '../expected.json'), 'utf8'));

/** A folder's files as a drop gives them. */
export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort(comparePaths)
    .map((path) => new File([readFileSync(path)], join(basename(folder), relative(folder, path))));

export const openFolder = async (folder, options) =>
  projectFromRig((await readModel({ files: filesIn(folder) }, options)).rig);

export const parentsOf = ({ joints }) =>
  Object.fromEntries(joints.map(({ name, parent }) => [name, joints[parent]?.name ?? null]));
