import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { type NamedMap, newMap, sameColumns, withWidth } from '../../../../project/motion/column-maps.ts';
import type { Project, SavedColumnMap } from '../../../../project/project.ts';
import { Choice } from '../../fields/choice.tsx';
import { NumberField } from '../../fields/number-field.tsx';
import { Row } from '../../fields/row.tsx';
import { TextField } from '../../fields/text-field.tsx';

interface MapRowsProps {
  readonly project: Project;
  readonly map: SavedColumnMap;
  readonly presets: readonly NamedMap[];
  /** The columns that a map must have at least. */
  readonly width?: number;
  readonly onChange: (map: SavedColumnMap) => void;
}

/** Chooses among the project's maps and the presets, and sets a map's tempo and name. */
export function MapRows({ project, map, presets, width = 0, onChange }: MapRowsProps): JSX.Element {
  const widened = (kept: SavedColumnMap): SavedColumnMap =>
    kept.columns.length < width ? { ...kept, columns: withWidth(kept.columns, width) } : kept;
  const options: (readonly [string, SavedColumnMap])[] = [
    ...project.columnMaps.map((kept) => [`${kept.name} (in this project)`, widened(kept)] as const),
    ...presets.map(([title, columns]) => [title, newMap(project, columns, map.secondsPerRow)] as const),
  ];
  // Trying another map leaves the hand-made one in the list.
  const handMade = useRef<SavedColumnMap | undefined>(undefined);
  if (!options.some(([, { columns }]) => sameColumns(columns, map.columns))) handMade.current = map;
  if (handMade.current) options.push(['Custom', handMade.current]);
  const fits = options.map(([, { columns }]) => sameColumns(columns, map.columns));
  const named = options.findIndex(([, { name }], i) => fits[i] && name === map.name);
  const namesake = project.columnMaps.find(({ name }) => name === map.name);
  return (
    <>
      <Row label="Map">
        <Choice
          label="Map"
          options={options}
          chosen={named < 0 ? fits.indexOf(true) : named}
          onChoose={onChange}
        />
      </Row>
      <Row label="Keep as">
        <TextField label="Keep the map as" value={map.name} onChange={(name) => onChange({ ...map, name })} />
        {namesake && !sameColumns(namesake.columns, map.columns) && (
          <span class="unit">replaces the old one</span>
        )}
      </Row>
      <Row label="Tempo">
        <NumberField
          label="Seconds a row"
          value={map.secondsPerRow}
          step={0.05}
          min={0.001}
          max={3600}
          onChange={(secondsPerRow) => onChange({ ...map, secondsPerRow })}
        />
        <span class="unit">seconds a row</span>
      </Row>
    </>
  );
}

interface WidthRowProps {
  readonly value: number;
  readonly onChange: (value: number) => void;
}

export function WidthRow({ value, onChange }: WidthRowProps): JSX.Element {
  return (
    <Row label="Width">
      <NumberField
        label="Columns"
        value={value}
        min={1}
        max={65_536}
        isWhole
        onChange={(count) => onChange(count)}
      />
      <span class="unit">columns a row</span>
    </Row>
  );
}
