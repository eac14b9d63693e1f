import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { compile } from '../../../../project/compile.ts';
import {
  mapForClip,
  mapOfClip,
  type NamedMap,
  presetMaps,
  saveMap,
} from '../../../../project/motion/column-maps.ts';
import { Dialog } from '../../controls/dialog.tsx';
import { Remarks } from '../../controls/remarks.tsx';
import type { Studio } from '../../studio.ts';
import { exportFile } from '../export-file.ts';
import { Footer } from '../footer.tsx';
import { useAsync } from '../use-async.ts';
import { withWorker } from '../worker/with-worker.ts';
import { ColumnTable } from './column-table.tsx';
import { describeRows } from './describe-rows.ts';
import { MapRows, WidthRow } from './map-rows.tsx';
import { useMapDraft } from './use-map-draft.ts';

interface PosesDialogProps {
  readonly studio: Studio;
  readonly onClose: () => void;
}

const VISIBLE_ROWS = 12;

export function PosesDialog({ studio, onClose }: PosesDialogProps): JSX.Element {
  const [project, clip] = [studio.project.peek(), studio.clip.peek()];
  const guess = useMemo(() => mapForClip(project, clip), []);
  const { map, setMap, setColumns, setWidth, forget } = useMapDraft(studio, 'export', guess);
  const { columns, secondsPerRow } = map;
  const presets = useMemo(() => {
    const all: NamedMap[] = [
      ['The angles of this clip', mapOfClip(project, clip)],
      ...presetMaps(project.joints.length),
    ];
    return all.filter(([, preset]) => preset.length > 0);
  }, []);
  const write = (signal: AbortSignal) => {
    const rig = compile({ ...project, parts: [], clips: [clip] });
    return withWorker(signal, (worker) =>
      worker.writePoseText(rig, rig.clips[0], columns, { secondsPerRow }),
    );
  };
  const { value: written, failure, isPending } = useAsync(write, [columns, secondsPerRow]);
  const lines = useMemo(() => written?.text.split('\n').slice(0, -1) ?? [], [written]);

  const finish = (): void => {
    studio.edit('keep the column map', (before) => saveMap(before, map));
    forget();
    void exportFile(studio, 'the poses', async (signal) => {
      const { text, warnings } = written && !isPending ? written : await write(signal);
      return { file: new Blob([text], { type: 'text/plain' }), extension: 'txt', warnings };
    });
  };
  return (
    <Dialog title="Export poses" class="export poses" onClose={onClose}>
      <div class="sides">
        <div class="settings">
          <MapRows project={project} map={map} presets={presets} onChange={setMap} />
          <WidthRow value={columns.length} onChange={setWidth} />
          <textarea
            readOnly
            wrap="off"
            aria-label="The first rows"
            value={[...lines.slice(0, VISIBLE_ROWS), ...(lines.length > VISIBLE_ROWS ? ['…'] : [])].join(
              '\n',
            )}
          />
        </div>
        <ColumnTable joints={project.joints} columns={columns} onChange={setColumns} />
      </div>
      <Remarks failure={failure} warnings={written?.warnings} />
      <Footer action="Export" isBlocked={!!failure && !isPending} onAct={finish} onClose={onClose}>
        {written && `${clip.name}: ${describeRows(lines.length, columns.length, secondsPerRow)}`}
      </Footer>
    </Dialog>
  );
}
