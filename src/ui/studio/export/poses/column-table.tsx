import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { ColumnMap } from '../../../../formats/poses/column-map.ts';
import type { Rows } from '../../../../project/motion/import-poses.ts';
import type { Joint } from '../../../../rig/rig.ts';
import { Choice } from '../../fields/choice.tsx';
import { Sparkline } from './sparkline.tsx';
import { type JointOptions, TurnFields } from './turn-fields.tsx';
import './column-table.css';

/** Columns shown at once. Each has a list of all the joints, so the page would grow with the square of a figure. */
const PAGE = 48;
/** Columns added in one frame, since a whole page of lists would block it. */
const BATCH = 8;

interface ColumnRowProps {
  readonly column: number;
  readonly turns: ColumnMap[number];
  readonly joints: JointOptions;
  readonly rows?: Rows;
  readonly onChange: (turns: ColumnMap[number]) => void;
}

function ColumnRow({ column, turns, joints, rows, onChange }: ColumnRowProps): JSX.Element {
  const name = `Column ${column + 1}`;
  const last = turns.at(-1);
  return (
    <tr>
      <th scope="row">{column + 1}</th>
      {rows && (
        <td>
          <Sparkline rows={rows} column={column} />
        </td>
      )}
      <td>
        {(last ? turns : [undefined]).map((turn, i) => (
          <TurnFields
            key={i}
            name={i === 0 ? name : `${name}, turn ${i + 1},`}
            turn={turn}
            joints={joints}
            onChange={(changed) => onChange(turns.toSpliced(i, 1, ...(changed ? [changed] : [])))}
          />
        ))}
      </td>
      <td>
        {last && (
          <button
            type="button"
            aria-label={`${name}: add a turn`}
            title="Let this column turn one more joint"
            onClick={() => onChange([...turns, { ...last, joint: (last.joint + 1) % (joints.length - 1) }])}
          >
            Add
          </button>
        )}
      </td>
    </tr>
  );
}

/** Drawn again only when its own column changes. */
function QuietRow(props: ColumnRowProps): JSX.Element {
  const onChange = useRef(props.onChange);
  onChange.current = props.onChange;
  return useMemo(
    () => <ColumnRow {...props} onChange={(turns) => onChange.current(turns)} />,
    [props.turns, props.joints, props.rows],
  );
}

interface ColumnTableProps {
  readonly joints: readonly Joint[];
  readonly columns: ColumnMap;
  /** The angles that will go through the map. Columns that they lack are not shown. */
  readonly rows?: Rows;
  readonly onChange: (columns: ColumnMap) => void;
}

export function ColumnTable({ joints, columns, rows, onChange }: ColumnTableProps): JSX.Element {
  const options = useMemo(
    (): JointOptions => [['No joint', -1], ...joints.map(({ name }, i) => [`${i}: ${name}`, i] as const)],
    [joints],
  );
  const width = rows?.[0].length ?? columns.length;
  const pages = Array.from(
    { length: Math.ceil(width / PAGE) },
    (_, i) => [`Columns ${i * PAGE + 1} to ${Math.min((i + 1) * PAGE, width)}`, i] as const,
  );
  const [wanted, setPage] = useState(0);
  const page = Math.min(wanted, pages.length - 1);
  const first = page * PAGE;
  const [drawn, setDrawn] = useState({ first, end: 0 });
  const end = Math.min(drawn.first === first ? drawn.end : first, first + PAGE);
  useEffect(() => {
    if (end < first + PAGE) setDrawn({ first, end: end + BATCH });
  }, [first, end]);
  return (
    <div class="column-table">
      {pages.length > 1 && (
        <Choice label="Columns in sight" options={pages} chosen={page} onChoose={setPage} />
      )}
      <div>
        <table>
          <thead>
            <tr>
              <th scope="col">Column</th>
              {rows && <th scope="col">Angles</th>}
              <th scope="col" colSpan={2}>
                Joint, axis and sign
              </th>
            </tr>
          </thead>
          <tbody>
            {columns.slice(first, Math.min(end, width)).map((turns, i) => (
              <QuietRow
                key={first + i}
                column={first + i}
                turns={turns}
                joints={options}
                rows={rows}
                onChange={(changed) => onChange(columns.with(first + i, changed))}
              />
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
