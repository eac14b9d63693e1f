import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import type { Tool } from '../../../project/editor-state.ts';
import { jointTitle } from '../../../project/names.ts';
import { Busy } from '../../controls/notice.tsx';
import { IS_TOUCH } from '../controls/touch.ts';
import { TOOL_FACTS } from './commands/tool-commands.ts';
import { courseAngle } from './tools/drags.ts';
import { rounded } from './tools/gizmo-motion.ts';
import type { ViewportState } from './viewport-state.ts';

/** For the tools whose advice names a key or a click. */
const TOUCH_ADVICE: Partial<Record<Tool, string>> = {
  select: 'Tap a part. Drag to orbit, pinch to zoom.',
  move: 'Drag an arrow, a square or the middle.',
  rotate: 'Drag a ring, or inside them.',
  pivot: 'Tap the part where it should turn, or drag the arrows.',
  course: 'Tap a part, then drag sideways to turn it.',
};

const adviceFor = (tool: Tool): string => (IS_TOUCH && TOUCH_ADVICE[tool]) || TOOL_FACTS[tool].advice;

function headlineOf(viewport: ViewportState): string {
  const { project, active, selection, tool, playing, draft, mode } = viewport.studio;
  if (active.value === undefined) return '';
  const name = jointTitle(project.value.joints, active.value);
  const unsaved = draft.value.length > 0 && mode.value === 'animate' && 'not keyed yet';
  const facts =
    tool.value === 'course'
      ? [
          `${active.value}: ${name}`,
          !playing.value &&
            `${viewport.courseAxis.value.toUpperCase()} ${rounded(courseAngle(viewport, active.value)[1])}°`,
        ]
      : [
          selection.value.length > 1 ? `${name} and ${selection.value.length - 1} more` : name,
          viewport.readout.value,
        ];
  return [...facts, unsaved].filter(Boolean).join('  ·  ');
}

/** Says what is selected, what a drag has done, and how the tool is used. */
export function Caption({ viewport }: { readonly viewport: ViewportState }): JSX.Element {
  const { studio, camera } = viewport;
  const headline = useComputed(() => headlineOf(viewport));
  const advice = useComputed(() => {
    const tool = studio.tool.value;
    const needsJoint = studio.active.value === undefined && !['ik', 'course'].includes(tool);
    return `${TOOL_FACTS[tool].name}  ·  ${adviceFor(needsJoint ? 'select' : tool)}`;
  });
  const isEmpty = useComputed(() => studio.project.value.joints.length === 0);
  const isWaiting = useComputed(
    () => viewport.drawn.value !== studio.opened.value && studio.project.value.parts.length > 0,
  );
  if (isEmpty.value)
    return (
      <p class="viewport-empty">
        {IS_TOUCH ? 'Import parts or a model from the File menu' : 'Drop parts, a folder or a model here'}, or
        add a shape from the Rig menu.
      </p>
    );
  return (
    <>
      <p class="viewport-headline">{headline}</p>
      <p class="viewport-advice">{advice}</p>
      {isWaiting.value && <Busy text="Drawing…" />}
      {camera.isKeyed.value && <p class="viewport-keyed">Keyed camera</p>}
    </>
  );
}
