import type { JSX } from 'preact';
import { TOOLS } from '../../../project/editor-state.ts';
import type { Command } from '../commands/command.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { IS_TOUCH } from '../controls/touch.ts';
import { TOOL_FACTS } from './commands/tool-commands.ts';
import type { ViewportState } from './viewport-state.ts';

interface ToolbarProps {
  readonly viewport: ViewportState;
  readonly commands: readonly Command[];
}

/** The short names under the icons, for where no pointer can hover to read the full ones. */
const LABELS: Record<string, string> = {
  'Snap to steps': 'Snap',
  "Use the joint's own axes": 'Local',
  Skeleton: 'Bones',
  'Onion skin': 'Onion',
  'Frame the selection': 'Focus',
  'Frame all': 'Fit all',
  'Flat view, without perspective': 'Flat',
  'Look through the keyed camera': 'Camera',
};

function CourseAxes({ viewport: { courseAxis } }: Pick<ToolbarProps, 'viewport'>): JSX.Element {
  const choose = (axis: typeof courseAxis.value): Command => ({
    name: `Turn about ${axis.toUpperCase()}`,
    menu: 'Pose',
    keys: [axis],
    checked: () => courseAxis.value === axis,
    run() {
      courseAxis.value = axis;
    },
  });
  return (
    <>
      {(['x', 'y', 'z'] as const).map((axis) => (
        <CommandButton key={axis} command={choose(axis)} text={axis.toUpperCase()} />
      ))}
    </>
  );
}

export function Toolbar({ viewport, commands }: ToolbarProps): JSX.Element {
  const tool = viewport.studio.tool.value;
  const button = (
    name: string,
    text: string | undefined = IS_TOUCH ? LABELS[name] : undefined,
  ): JSX.Element => (
    <CommandButton
      key={name}
      command={commands.find((command) => command.name === name) as Command}
      text={text}
    />
  );
  return (
    <div class="viewport-bar" role="toolbar" aria-label="Viewport tools">
      <div class="tools">{TOOLS.map((one) => button(TOOL_FACTS[one].name, TOOL_FACTS[one].name))}</div>
      {tool === 'course' ? (
        <div class="course">
          <CourseAxes viewport={viewport} />
          {button('Save the pose', 'Save pose')}
        </div>
      ) : (
        <div>{['Snap to steps', "Use the joint's own axes"].map((name) => button(name))}</div>
      )}
      <div class="views">{['Skeleton', 'Onion skin'].map((name) => button(name))}</div>
      <div>
        {['Frame the selection', 'Frame all', 'Flat view, without perspective'].map((name) => button(name))}
        {viewport.camera.hasKeys.value && button('Look through the keyed camera')}
      </div>
    </div>
  );
}
