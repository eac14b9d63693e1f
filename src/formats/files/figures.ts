// The figures that a source's files may hold, among which the user can choose.
import { RigstageError } from '../../rig/error.ts';
import { freeName } from '../../rig/names.ts';
import { sharedFolders, splitPath } from './paths.ts';
import type { SurveyedFile } from './survey-files.ts';

export interface Figure {
  /** A file's path or a folder's, such as `old/` or `./`, from the folder that holds all figures; or `all`. */
  readonly name: string;
  /** One file; a folder's OBJ files; the file that those were cut from; or OBJ files of several figures together. */
  readonly kind: 'model' | 'parts' | 'whole' | 'together';
  /** The paths of its model files. */
  readonly files: readonly string[];
}

export interface FoundFigure extends Pick<Figure, 'kind'> {
  readonly files: readonly SurveyedFile[];
  /** For a whole, the files that were cut from it. */
  readonly parts?: readonly SurveyedFile[];
}

/** Begins each warning about a figure that was not chosen. */
export const SEVERAL_MODELS = 'Several models were given';

export const isAboutOtherFigures = (warning: string): boolean => warning.startsWith(SEVERAL_MODELS);

/** Lower for a file nearer the top of what was given. A zip buries it deeper than any folders do. */
export const depthOf = ({ path, zipDepth }: SurveyedFile): number => 1000 * zipDepth + splitPath(path).length;

export function listFigures(found: readonly FoundFigure[]): Figure[] {
  const shared = sharedFolders(found.flatMap(({ files }) => files.map(({ path }) => path))).length;
  const taken = new Set<string>();
  return found.map(({ kind, files }) => {
    const steps = splitPath(files[0].path).slice(shared);
    const place = kind === 'parts' ? `${steps.slice(0, -1).join('/') || '.'}/` : steps.join('/');
    const name = freeName(kind === 'together' ? 'all' : place, taken);
    taken.add(name);
    return { name, kind, files: files.map(({ path }) => path) };
  });
}

/** The index of the figure of that name, in which a folder may lack its slash. */
export function findFigure(figures: readonly Figure[], wanted: string): number {
  const index = figures.findIndex(({ name }) => splitPath(name).join() === splitPath(wanted).join());
  if (index >= 0) return index;
  const names = figures.map(({ name }) => `"${name}"`).join(', ');
  throw new RigstageError('invalid-argument', `There is no figure "${wanted}". Choose among ${names}.`);
}

export function describeFigure({ kind, files }: Figure): string {
  return {
    model: 'a model in one file',
    parts: `${files.length} parts, each a joint`,
    whole: 'the whole figure again, in one file',
    together: `${files.length} OBJ files as one figure`,
  }[kind];
}
