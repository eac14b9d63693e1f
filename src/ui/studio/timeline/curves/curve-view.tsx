import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { CAMERA } from '../../../../project/keys/lanes.ts';
import { type Trace, tracesOf } from '../../../../project/keys/traces.ts';
import { useSize } from '../../controls/use-size.ts';
import { Painting } from '../painting.tsx';
import type { DopeSheet } from '../sheet/dope-sheet.ts';
import { colorOf, paintPlot } from './paint-plot.ts';
import { lineOf, type Plot, ValueScale } from './plot.ts';
import { hitOf, pressPlot } from './plot-pointer.ts';

/** The least that the plot spans, so that a flat line leaves room for a useful drag. */
const leastSpan = (group: string | undefined): number => (group === 'Turn' ? 30 : 0.1);
const idOf = ({ group, name }: Trace): string => `${group} ${name}`;

/** The curves of the active joint, or else of the camera: one kind of value at a time. */
export function CurveView({ sheet }: { readonly sheet: DopeSheet }): JSX.Element {
  const area = useRef<HTMLDivElement>(null);
  const { height } = useSize(area).value;
  const wanted = useSignal('');
  const hidden = useSignal<readonly string[]>([]);
  const [keyed, scale, palette] = [sheet.editor.keyed.value, sheet.axis.scale.value, sheet.palette.value];
  const active = sheet.studio.active.value;
  const lanes = active === undefined ? (keyed.clip.camera ? [CAMERA] : []) : sheet.rows.lanesOf([active]);
  const all = lanes.flatMap((lane) => tracesOf(keyed.clip, lane));
  const groups = [...new Set(all.map(({ group }) => group))];
  const group = [wanted.value, 'Turn', 'Rotation', groups[0]].find((one) => groups.includes(one));
  const traces = all.filter((trace) => trace.group === group);
  const isShown = (trace: Trace): boolean => !hidden.value.includes(idOf(trace));
  const lines = traces.filter(isShown).map((trace) => lineOf(keyed.clip, trace, scale));

  const values = useRef<ValueScale | undefined>(undefined);
  if (!values.current || !sheet.axis.isHeld.value)
    values.current = new ValueScale(lines, height, leastSpan(group));
  const plot: Plot = { lines, scale, values: values.current, keyed };
  const toggle = (id: string): void => {
    hidden.value = hidden.value.includes(id)
      ? hidden.value.filter((other) => other !== id)
      : [...hidden.value, id];
  };
  return (
    <div class="curves">
      <div class="legend">
        {groups.map((one) => (
          <button
            key={one}
            type="button"
            aria-pressed={one === group}
            onClick={() => {
              wanted.value = one;
            }}
          >
            {one}
          </button>
        ))}
        {traces.map((trace) => (
          <label key={`${trace.lane} ${trace.component}`} style={{ accentColor: colorOf(trace, palette) }}>
            <input type="checkbox" checked={isShown(trace)} onChange={() => toggle(idOf(trace))} />
            {trace.name}
          </label>
        ))}
      </div>
      <div
        ref={area}
        class="plot"
        onPointerDown={(press) => pressPlot(sheet, press, plot)}
        onPointerMove={(event) => {
          if (event.buttons === 0) event.currentTarget.style.cursor = hitOf(plot, event) ? 'move' : '';
        }}
      >
        <Painting
          width={scale.width}
          height={height}
          from={[plot]}
          paint={(context) => lines.length > 0 && height > 0 && paintPlot(context, plot, palette)}
        />
        {all.length === 0 && (
          <p class="note">
            {active === undefined ? 'Select a joint to see its curves.' : 'This joint has no keys yet.'}
          </p>
        )}
      </div>
    </div>
  );
}
