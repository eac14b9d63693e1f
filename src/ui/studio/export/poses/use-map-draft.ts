import { signal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import type { ColumnMap } from '../../../../formats/poses/column-map.ts';
import { withWidth } from '../../../../project/motion/column-maps.ts';
import type { SavedColumnMap } from '../../../../project/project.ts';
import { memoize } from '../../../../rig/memoize.ts';
import type { Studio } from '../../studio.ts';

/** What the user has changed of a map. `columns` keeps those beyond `width`, so that a mistyped width loses none. */
type Draft = Partial<SavedColumnMap> & { readonly width?: number };

/** Drafts outlive their dialogs, which Escape closes. */
const draftsOf = memoize((_: Studio) => memoize((_: string) => signal<Draft>({})));

export interface MapDraft {
  readonly map: SavedColumnMap;
  /** Takes another map, or this one with another name or tempo. */
  readonly setMap: (map: SavedColumnMap) => void;
  readonly setColumns: (columns: ColumnMap) => void;
  readonly setWidth: (width: number) => void;
  /** For when the project has taken the map. */
  readonly forget: () => void;
}

/** `guess` with the user's changes. Dialogs with the same `purpose` share them. `rowWidth` is that of rows to import. */
export function useMapDraft(
  studio: Studio,
  purpose: string,
  guess: SavedColumnMap,
  rowWidth?: number,
): MapDraft {
  const { joints, columnMaps } = studio.project.peek();
  const draft = draftsOf(studio)(`${studio.opened.peek()} ${joints.length} ${purpose}`);
  const { width: chosenWidth, ...changes } = draft.value;
  const { name, secondsPerRow, columns: all } = { ...guess, ...changes };
  // Importing narrow rows through one of the project's maps must not cut that map down.
  const keptWidth = columnMaps.find((kept) => kept.name === name)?.columns.length ?? 0;
  const width = rowWidth ? Math.max(rowWidth, keptWidth) : (chosenWidth ?? all.length);
  const columns = useMemo(() => (width === all.length ? all : withWidth(all, width)), [all, width]);
  const isGuess = name === guess.name && secondsPerRow === guess.secondsPerRow && columns === guess.columns;
  const change = (more: Draft): void => {
    draft.value = { ...draft.peek(), ...more };
  };
  return {
    map: isGuess ? guess : { name, columns, secondsPerRow },
    setMap: (map) =>
      change({
        ...(map.name !== name && { name: map.name }),
        ...(map.secondsPerRow !== secondsPerRow && { secondsPerRow: map.secondsPerRow }),
        ...(map.columns !== columns && { name: map.name, columns: map.columns, width: undefined }),
      }),
    setColumns: (shown) => change({ name, secondsPerRow, columns: [...shown, ...all.slice(shown.length)] }),
    setWidth: (width) => change({ width }),
    forget() {
      draft.value = {};
    },
  };
}
