import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { parentsFirst } from '../../../rig/hierarchy.ts';
import { ancestorsOf } from '../../../rig/retarget/kinematics/ancestry.ts';
import { localName } from '../../../rig/retarget/match/joint-names.ts';
import { indicesByName, type JointMap } from '../../../rig/retarget/match/overrides.ts';
import type { Rig } from '../../../rig/rig.ts';
import { IS_TOUCH } from '../controls/touch.ts';
import { useVisibleRows } from '../controls/use-visible-rows.ts';
import { Choice } from '../fields/choice.tsx';

interface JointTableProps {
  readonly motion: Rig;
  readonly figure: Pick<Rig, 'joints'>;
  /** The figure's joint for each of the motion's that drives one. */
  readonly matches: ReadonlyMap<number, number>;
  readonly corrections: JointMap;
  readonly onCorrect: (corrections: JointMap) => void;
}

const ROW_HEIGHT = IS_TOUCH ? 42 : 32;

/** The joints that a name can single out, in the hierarchy's order. */
function namedJoints(rig: Pick<Rig, 'joints'>): number[] {
  const named = new Set(indicesByName(rig).values());
  return parentsFirst(rig.joints).filter((joint) => named.has(joint));
}

/** Each of the motion's joints, with a choice of the figure's joint that it drives. */
export function JointTable({
  motion,
  figure,
  matches,
  corrections,
  onCorrect,
}: JointTableProps): JSX.Element {
  const all = useMemo(() => namedJoints(motion), [motion]);
  const options = useMemo(
    (): [string, string | null][] => [
      ['Nothing', null],
      ...namedJoints(figure).map((joint): [string, string] => [
        figure.joints[joint].name,
        figure.joints[joint].name,
      ]),
    ],
    [figure],
  );
  // A joint above matched ones passes its motion on to them, though it has no match of its own.
  const carriers = useMemo(() => ancestorsOf(motion.joints, matches.keys()), [motion, matches]);
  const passedOn = useMemo(() => options.with(0, ['The joints below it', null]), [options]);
  const scroller = useRef<HTMLDivElement>(null);
  const layout = { rowHeight: ROW_HEIGHT, spare: 3, active: motion, rowToShow: () => -1 };
  const { rows, style, onScroll } = useVisibleRows(scroller, all, layout);
  const choose = (source: string, target: string | null): void => {
    // A joint of the figure follows only one of the motion's.
    const others = Object.entries(corrections).filter(([, taken]) => taken === null || taken !== target);
    onCorrect({ ...Object.fromEntries(others), [source]: target });
  };
  return (
    <div class="joint-map">
      <header>
        <span>Joint of the motion</span>
        <span>Drives</span>
      </header>
      <div ref={scroller} onScroll={onScroll}>
        <ul style={style}>
          {rows.map((joint) => {
            const { name } = motion.joints[joint];
            const isCorrected = Object.hasOwn(corrections, name);
            const target = isCorrected
              ? corrections[name]
              : (figure.joints[matches.get(joint) ?? -1]?.name ?? null);
            return (
              <li
                key={joint}
                class={isCorrected ? 'corrected' : target === null ? 'idle' : ''}
                style={{ height: `${ROW_HEIGHT}px` }}
              >
                <span title={name}>{localName(name) || name}</span>
                <Choice
                  label={`${name} drives`}
                  options={carriers.has(joint) && target === null && !isCorrected ? passedOn : options}
                  chosen={options.findIndex(([, value]) => value === target)}
                  onChoose={(chosen) => choose(name, chosen)}
                />
              </li>
            );
          })}
        </ul>
      </div>
    </div>
  );
}
