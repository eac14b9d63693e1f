import { computed, effect, signal } from '@preact/signals';
import type { Project } from '../../../../project/project.ts';
import { pivotOf } from '../../../../project/rigging/rest-pose.ts';
import type { ProjectSwitcher } from '../../storage/project-switcher.ts';
import type { Studio } from '../../studio.ts';

export const STEPS = ['rig', 'pose', 'export'] as const;
export type Step = (typeof STEPS)[number];

const KEY = 'rigstage-guide';

/** The words in storage: `open` or `closed`, then the steps done. A browser that blocks storage throws on any use. */
function readStored(): string[] | undefined {
  try {
    return localStorage.getItem(KEY)?.split(' ');
  } catch {
    return undefined;
  }
}

/** Whether at least half of the joints have a parent, and a pivot off the origin, where loose parts have theirs. */
function areRigged(joints: Project['joints']): boolean {
  const placed = joints.filter(
    ({ parent }, joint) => parent >= 0 && pivotOf(joints, joint).some((x) => x !== 0),
  );
  return placed.length > 0 && 2 * placed.length >= joints.length;
}

/** How far a newcomer has come from parts to an export. It follows their edits, and is remembered in the browser. */
export class Guide {
  readonly studio: Studio;
  readonly isOpen = signal(false);
  readonly done = signal<readonly Step[]>([]);
  readonly #chosen = signal<Step | undefined>(undefined);
  readonly #joints = computed(() => this.studio.project.value.joints);
  readonly hasJoints = computed(() => this.#joints.value.length > 0);
  readonly isRigged = computed(() => areRigged(this.#joints.value));
  /** The step that was chosen, or else the next after the last one done. Undefined after the export. */
  readonly step = computed(
    (): Step | undefined =>
      this.#chosen.value ?? STEPS[STEPS.findLastIndex((step) => this.done.value.includes(step)) + 1],
  );

  /** A first visit opens the guide, unless its address leads to a certain scene or project. */
  constructor({ studio, autosave }: ProjectSwitcher, query: URLSearchParams) {
    this.studio = studio;
    const stored = readStored();
    this.isOpen.value = stored ? stored.includes('open') : !query.has('scene') && !query.has('project');
    this.done.value = STEPS.filter((step) => stored?.includes(step));
    let hasOpened = false;
    effect(() => {
      const words = [this.isOpen.value ? 'open' : 'closed', ...this.done.value];
      hasOpened ||= this.isOpen.value;
      try {
        if (hasOpened) localStorage.setItem(KEY, words.join(' '));
      } catch {}
    });

    let last = { opened: 0, project: studio.project.peek(), exports: 0 };
    effect(() => {
      const before = last;
      last = { opened: studio.opened.value, project: studio.project.value, exports: studio.exports.value };
      if (!this.isOpen.value || last.opened === 0) return;
      const isSameProject = last.opened === before.opened;
      if (this.isRigged.value) {
        // A built-in figure came rigged, which is no work of the user's.
        if (autosave.status.value !== 'untouched') this.#tick('rig');
      } else if (!isSameProject && before.opened > 0) this.restart();
      if (isSameProject && this.#hasPosed(before.project)) this.#tick('pose');
      if (last.exports > before.exports) this.#tick('export');
    });
  }

  /** Whether the last edit changed the keys of a clip that now moves. */
  #hasPosed(before: Project): boolean {
    const { project, clipIndex, mode } = this.studio;
    const { joints, clips } = project.peek();
    const { channels } = clips[clipIndex.peek()];
    if (mode.peek() !== 'animate' || joints !== before.joints) return false;
    return (
      channels !== before.clips[clipIndex.peek()]?.channels &&
      channels.some(({ curve }) => curve.times.length > 1)
    );
  }

  #tick(step: Step): void {
    if (!this.done.peek().includes(step)) this.finish(step);
  }

  finish(step: Step): void {
    this.done.value = STEPS.filter((one) => one === step || this.done.peek().includes(one));
    this.#chosen.value = undefined;
  }

  choose(step: Step): void {
    this.#chosen.value = step;
  }

  restart(): void {
    this.done.value = [];
    this.#chosen.value = undefined;
    this.isOpen.value = true;
  }
}
