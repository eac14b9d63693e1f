import type { Bytes } from '../../formats/model-file.ts';
import { checkObject } from '../../rig/check/check-value.ts';
import { parse } from '../../rig/check/schema.ts';
import { messageOf, RigstageError } from '../../rig/error.ts';
import { restValue } from '../keys/channels.ts';
import type { Project } from '../project.ts';
import type { Scene } from '../scenes.ts';
import { assemble } from './assemble.ts';
import { AssetReader } from './asset-reader.ts';
import { checkContent, checkSize, mostOnOneJoint } from './check-project.ts';
import { withKeptMaps } from './kept-maps.ts';
import { PROJECT_LIMITS } from './limits.ts';
import { migrateDocument, migrateProject } from './migrate.ts';
import { EDITOR_STATE, HEADER, PROJECT, VERSION } from './schema.ts';

export interface Unpacked extends Scene {
  /** The name of each array of a mesh, skin, picture or piece of music that had a file to itself. */
  readonly names: Map<object, string>;
  readonly warnings: readonly string[];
}

const CLAMPED = 'Some of its sizes, positions or times were too large to work with, and have been reduced.';

export function damaged(name: string, cause: string): RigstageError {
  const message = `${name} is damaged, or is not a Rigstage project: ${cause.replace(/\.$/, '')}. Open another copy of it.`;
  return new RigstageError('invalid-file', message);
}

function readJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new Error(`project.json is not JSON (${messageOf(error)})`);
  }
}

/** An invalid editor state is no reason to refuse the project: it then opens with the default state. */
function readPlace({ joints }: Project, json = ''): Scene['place'] {
  let output: ReturnType<typeof EDITOR_STATE>;
  try {
    output = parse(EDITOR_STATE, JSON.parse(json));
  } catch {
    return {};
  }
  const fits =
    mostOnOneJoint(output.draft) <= PROJECT_LIMITS['channels on one joint in one clip'] &&
    output.draft.every(
      (set) =>
        set.joint < joints.length &&
        set.value.length > 0 &&
        set.value.length === restValue(joints, set).length,
    );
  return { ...output, selection: [...new Set(output.selection)], draft: fits ? output.draft : [] };
}

/** Reads what `packProject` wrote, in any version, trusting none of it. `name` is the file's, for messages. */
export function unpackProject(
  name: string,
  json: string,
  files: ReadonlyMap<string, Bytes>,
  placeJson?: string,
): Unpacked {
  try {
    const document = readJson(json);
    checkObject(document, 'project.json');
    const { version } = parse(HEADER, document);
    if (version > VERSION) {
      const message = `${name} was saved by a newer Rigstage, in version ${version} of the format, and this one reads up to version ${VERSION}. It is left as it is. Update Rigstage to open it.`;
      throw new RigstageError('unsupported', message);
    }
    const isClamped = version === 1 && migrateDocument(document);
    const assets = new AssetReader(files);
    const stored = parse(PROJECT, document);
    const assembled = assemble(stored, assets);
    const read = stored.rendering ? assembled : withKeptMaps(assembled);
    checkSize(read);
    const project = version === 1 ? migrateProject(read) : read;
    checkContent(project);
    const warnings = isClamped || project !== read ? [CLAMPED] : [];
    return { project, place: readPlace(project, placeJson), names: assets.names, warnings };
  } catch (error) {
    const code = error instanceof RigstageError && error.code;
    if (code === 'unsupported') throw error;
    if (code === 'too-large') throw new RigstageError(code, `${name}: ${messageOf(error)}`);
    throw damaged(name, messageOf(error));
  }
}
