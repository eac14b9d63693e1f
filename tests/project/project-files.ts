import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { readProject } from '../../src/project/file/read-project.ts';

export const fixture = (name) => new Uint8Array(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));
export const read = (bytes) => readProject(new File([bytes], 'dance.rigstage'));

/** The fixture of that version, after `change` has had its parsed project.json and its files. */
export function altered(change, version = 1) {
  const files = unzipSync(fixture(`version-${version}.rigstage`));
  const json = JSON.parse(strFromU8(files['project.json']));
  change(json, files);
  return zipSync({ ...files, 'project.json': strToU8(JSON.stringify(json)) }, { level: 0 });
}
