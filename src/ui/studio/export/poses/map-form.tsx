import { batch } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { PoseText } from '../../../../formats/poses/parse-pose-text.ts';
import { mapForRows, presetMaps } from '../../../../project/motion/column-maps.ts';
import { clipOfRows, importPoses, usedColumns } from '../../../../project/motion/import-poses.ts';
import { messageOf } from '../../../../rig/error.ts';
import { Remarks } from '../../controls/remarks.tsx';
import { Choice } from '../../fields/choice.tsx';
import { Row } from '../../fields/row.tsx';
import type { Studio } from '../../studio.ts';
import { Footer } from '../footer.tsx';
import { ColumnTable } from './column-table.tsx';
import { describeDropped, describeRows } from './describe-rows.ts';
import { MapRows, WidthRow } from './map-rows.tsx';
import { RowPlayer } from './row-player.tsx';
import { useMapDraft } from './use-map-draft.ts';

interface MapFormProps {
  readonly studio: Studio;
  /** For a new clip. */
  readonly name: string;
  readonly text: PoseText;
  /** The width that the rows first had. Files of that width share the changes to a map until it is used. */
  readonly firstWidth: number;
  /** The text is being read again. */
  readonly isStale: boolean;
  /** Asks for the text to be read again, with this many columns. */
  readonly onWidth: (columns: number) => void;
  readonly onClose: () => void;
}

export function MapForm({
  studio,
  name,
  text: { rows, warnings },
  firstWidth,
  isStale,
  onWidth,
  onClose,
}: MapFormProps): JSX.Element {
  const [project, present] = [studio.project.peek(), studio.clip.peek()];
  const width = rows[0].length;
  const presets = useMemo(() => presetMaps(project.joints.length, width), [width]);
  const guess = useMemo(() => mapForRows(project, width), [width]);
  const { map, setMap, setColumns, forget } = useMapDraft(studio, `import ${firstWidth}`, guess, width);
  const [replaces, setReplaces] = useState(present.channels.length === 0);

  const { clip, failure } = useMemo(() => {
    try {
      return { clip: clipOfRows(rows, map) };
    } catch (error) {
      return { failure: `${name}: ${messageOf(error)}` };
    }
  }, [rows, map.columns, map.secondsPerRow]);
  const used = useMemo(() => usedColumns(rows), [rows]);
  const dropped = used.filter((column) => map.columns[column].length === 0);

  const finish = (): void =>
    batch(() => {
      const replaced = replaces ? studio.clipIndex.peek() : undefined;
      studio.edit('import poses', (before) => importPoses(before, rows, map, { name, replaced }));
      studio.showClip(replaced ?? studio.project.peek().clips.length - 1);
      forget();
    });
  const places = [
    ['A new clip', false],
    [`${present.name}${present.channels.length > 0 ? ', replacing its poses' : ''}`, true],
  ] as const;
  return (
    <>
      <div class="sides">
        <div class="settings">
          {clip && <RowPlayer studio={studio} clip={clip} secondsPerRow={map.secondsPerRow} />}
          <MapRows project={project} map={map} presets={presets} width={width} onChange={setMap} />
          <WidthRow value={width} onChange={onWidth} />
          <Row label="Into">
            <Choice label="Import into" options={places} chosen={Number(replaces)} onChoose={setReplaces} />
          </Row>
        </div>
        <ColumnTable joints={project.joints} columns={map.columns} rows={rows} onChange={setColumns} />
      </div>
      <Remarks failure={failure} warnings={[...warnings, ...describeDropped(dropped)]} />
      <Footer action="Import" isBlocked={!clip || isStale} onAct={finish} onClose={onClose}>
        {describeRows(rows.length, width, map.secondsPerRow)}
      </Footer>
    </>
  );
}
