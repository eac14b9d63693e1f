import { batch, effect } from '@preact/signals';
import { type Mode, TOOLS, type Tool } from '../../../../project/editor-state.ts';
import { type Command, toggling } from '../../commands/command.ts';
import type { ViewportState } from '../viewport-state.ts';

interface ToolFacts {
  readonly name: string;
  readonly key: string;
  readonly icon: string;
  readonly advice: string;
  /** The only mode that it works in. */
  readonly mode?: Mode;
}

export const TOOL_FACTS: Record<Tool, ToolFacts> = {
  select: {
    name: 'Select',
    key: 'q',
    icon: 'M6 3.5v15l4.2-3.7 2.6 5.7 2.6-1.2-2.6-5.6H18.5z',
    advice: 'Click a part; Shift adds. Drag to orbit, Shift-drag to pan.',
  },
  move: {
    name: 'Move',
    key: 'w',
    icon: 'M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3',
    advice: 'Drag an arrow, a square or the middle. Ctrl snaps, Esc cancels.',
  },
  rotate: {
    name: 'Rotate',
    key: 'e',
    icon: 'M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5',
    advice: 'Drag a ring, or inside them. Ctrl snaps, Esc cancels.',
  },
  scale: {
    name: 'Scale',
    key: 't',
    icon: 'M4 13h7v7H4zM11 13l9-9M14 4h6v6M4 9V4h5M20 15v5h-5',
    advice: 'Drag a square to stretch, or the middle to scale evenly.',
  },
  pivot: {
    name: 'Pivot',
    key: 'v',
    icon: 'M18 12a6 6 0 1 1-12 0 6 6 0 0 1 12 0M12 2.5V8M12 16v5.5M2.5 12H8M16 12h5.5M12 12h.01',
    advice: 'Click the selected part where it should turn (Alt: any part), or drag the arrows.',
    mode: 'rig',
  },
  ik: {
    name: 'Reach',
    key: 'i',
    icon: 'M6 6l3 11 8-3.5M7.5 4.5a2 2 0 1 1-4 0 2 2 0 0 1 4 0M22 12.5a2.6 2.6 0 1 1-5.2 0 2.6 2.6 0 0 1 5.2 0',
    advice: 'Drag a hand or a foot, and its limb follows (two-bone IK).',
    mode: 'animate',
  },
  course: {
    name: 'Course',
    key: 'c',
    icon: 'M2.5 9.5 12 5l9.5 4.5L12 14zM6.5 11.8V16c2.5 3 8.5 3 11 0v-4.2M21.5 9.5V15',
    advice: '0–9, [ and ] choose a joint. Drag sideways to turn it. S saves the pose, R steps, P plays.',
    mode: 'animate',
  },
};

/** Choosing a tool goes to its mode. Going to a mode in which the tool does not work brings back that mode's last. */
export function toolCommands(viewport: ViewportState): Command[] {
  const { studio } = viewport;
  const last: Record<Mode, Tool> = { rig: 'move', animate: 'rotate' };
  effect(() => {
    const [mode, tool] = [studio.mode.value, studio.tool.value];
    if ((TOOL_FACTS[tool].mode ?? mode) === mode) last[mode] = tool;
    else studio.tool.value = last[mode];
  });
  const choose = (tool: Tool): Command => {
    const { name, key, icon, mode } = TOOL_FACTS[tool];
    return {
      name,
      menu: 'Pose',
      section: 'tools',
      keys: [key],
      icon,
      checked: () => studio.tool.value === tool,
      run: () =>
        batch(() => {
          if (mode) studio.setMode(mode);
          if (tool !== 'select') studio.pause();
          studio.tool.value = tool;
        }),
    };
  };
  return [
    ...TOOLS.map(choose),
    {
      name: 'Snap to steps',
      menu: 'Pose',
      section: 'gizmo',
      icon: 'M5 4h4.5v8a2.5 2.5 0 0 0 5 0V4H19v8a7 7 0 0 1-14 0zM5 8h4.5M14.5 8H19',
      ...toggling(() => viewport.snaps),
    },
    {
      name: "Use the joint's own axes",
      menu: 'Pose',
      section: 'gizmo',
      icon: 'M9 15 6 4M9 15l11-3M9 15l-4 5M4 7l2-3 3.2 1.6M16.8 10.2 20 12l-1.8 3',
      ...toggling(() => viewport.usesOwnAxes),
    },
  ];
}
