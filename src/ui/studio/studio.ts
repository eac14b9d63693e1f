import { batch, computed, type Signal, signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Rig, Stage } from '../../index.ts';
import { type ChannelValue, keyValues, poseValues, sameAddress } from '../../project/channels.ts';
import { compile } from '../../project/compile.ts';
import { changeClip, createProject, type Project, type ProjectClip } from '../../project/project.ts';
import { FIRST_WORKPLACE, type Mode, type Tool, type Workplace } from '../../project/workplace.ts';
import { samplePose, worldMatrices } from '../../rig/sample-pose.ts';
import { ClipFeed } from './clip-feed.ts';
import type { Command } from './command.ts';
import { History } from './history.ts';
import { Notices } from './notices.ts';
import type { Theme } from './theme.ts';

/** What undo brings back. */
interface Moment extends Pick<Workplace, 'mode' | 'clip' | 'playhead' | 'selection' | 'draft'> {
  readonly project: Project;
}

const NO_DRAFT: readonly ChannelValue[] = [];

/**
 * The state that every part of the studio shares, and the only way to change the project.
 * Edits in a row that pass the same `gesture`, which is any object made when a drag begins, undo as one.
 */
export class Studio {
  readonly notices = new Notices();
  readonly history = new History<Moment>();
  readonly #project = signal(createProject());
  readonly #clip = signal(0);
  readonly #playhead = signal(0);
  readonly #selection = signal<readonly number[]>([]);
  readonly #draft = signal(NO_DRAFT);
  readonly #mode = signal<Mode>('rig');

  readonly project = computed(() => this.#project.value);
  readonly mode = computed(() => this.#mode.value);
  readonly clipIndex = computed(() => Math.min(this.#clip.value, this.project.value.clips.length - 1));
  readonly clip = computed(() => this.project.value.clips[this.clipIndex.value]);
  readonly playhead = computed(() => this.#playhead.value);
  readonly #jointCount = computed(() => this.project.value.joints.length);
  readonly selection = computed((): readonly number[] =>
    this.#selection.value.filter((joint) => joint < this.#jointCount.value),
  );
  /** The joint that was selected last. */
  readonly active = computed(() => this.selection.value.at(-1));
  /** Values posed at the playhead but not keyed. Moving the playhead drops them. */
  readonly draft = computed(() => this.#draft.value);

  readonly tool = signal<Tool>('select');
  readonly autoKey = signal(true);
  readonly playing = signal(false);
  /** Where the view looks from. Undefined asks for the figure to be framed. */
  readonly camera = signal<Workplace['camera']>(undefined);
  /** Counts the projects opened, so that views know when to start afresh. */
  readonly opened = signal(0);
  readonly stage = signal<Stage | undefined>(undefined);
  readonly dialog = signal<ComponentChildren>(undefined);
  /** Pose text that was opened, and waits for its columns to be mapped. */
  readonly poseText = signal<File | undefined>(undefined);
  /** Changes when the page's colours have, for what is drawn on a canvas. */
  readonly theme: Signal<Theme>;
  commands: readonly Command[] = [];
  /** Opens files as a drop does. */
  openFiles: (files: readonly File[]) => Promise<void> = async () => {};

  constructor(theme = signal<Theme>('dark')) {
    this.theme = theme;
  }

  /** The clip as it shows: with the draft keyed at the playhead. */
  readonly shownClip = computed(() => {
    const draft = this.draft.value;
    if (draft.length === 0) return this.clip.value;
    return keyValues(this.project.value.joints, this.clip.value, this.playhead.value, draft);
  });
  /** The figure as it shows. Its one clip is `shownClip`, or has no tracks in rig mode. */
  readonly shownRig = computed(() => this.#rigOf(this.shownClip.value));
  readonly #feed = new ClipFeed();
  /** The same as `shownRig` at the playhead, and cheaper after a large edit. At other times it may lag behind. */
  readonly stageRig = computed(() => {
    const { count, stagger } = this.project.value.troupe;
    const needsAll = this.mode.value === 'rig' || (count > 1 && stagger !== 0);
    return needsAll ? this.shownRig.value : this.#rigOf(this.#feed.pass(this.shownClip.value, this.playhead));
  });
  /** Each joint's place in its parent's space, as it shows. */
  readonly pose = computed(() => {
    const rig = this.stageRig.value;
    return samplePose(rig, [{ clip: rig.clips[0], time: this.playhead.value, weight: 1 }]);
  });
  /** Each joint's matrix in the model's space, as it shows. */
  readonly worlds = computed(() => worldMatrices(this.stageRig.value, this.pose.value));
  readonly workplace = computed((): Workplace => {
    const { project, ...place } = this.#moment();
    return { ...place, tool: this.tool.value, ...(this.camera.value && { camera: this.camera.value }) };
  });

  #rigOf(clip: ProjectClip): Rig {
    const clips = [this.mode.value === 'rig' ? { ...clip, channels: [] } : clip];
    return compile({ ...this.project.value, clips });
  }

  /** Replaces the project, and forgets the history of the last. */
  open(project: Project, place: Partial<Workplace> = {}): void {
    const { tool, camera, ...rest } = { ...FIRST_WORKPLACE, ...place };
    batch(() => {
      this.history.clear();
      this.#restore({ ...rest, project });
      this.tool.value = tool;
      this.camera.value = camera;
      this.opened.value++;
    });
  }

  /** An edit that throws changes nothing, and becomes a notice. `label` completes "Undo …". */
  edit(label: string, change: (project: Project) => Project, gesture?: object): void {
    const before = this.#project.peek();
    try {
      const project = change(before);
      if (project === before) return;
      batch(() => {
        this.history.record(label, this.#moment(), gesture);
        if (project.joints !== before.joints) this.#draft.value = NO_DRAFT;
        this.#project.value = project;
        if (project.joints.length < before.joints.length) this.select([]);
      });
    } catch (error) {
      this.notices.fail(`Could not ${label}`, error);
    }
  }

  editClip(label: string, change: (clip: ProjectClip) => ProjectClip, gesture?: object): void {
    this.edit(label, (project) => changeClip(project, this.clipIndex.peek(), change), gesture);
  }

  /** Poses joints at the playhead: as keys with auto-key on, but as a draft without it or with the Course tool. */
  setValues(label: string, values: readonly ChannelValue[], gesture?: object): void {
    const kept = this.draft.peek().filter((old) => !values.some((value) => sameAddress(old, value)));
    batch(() => {
      this.playing.value = false;
      if (this.autoKey.peek() && this.tool.peek() !== 'course') {
        this.#key(label, [...kept, ...values], this.playhead.peek(), gesture);
      } else {
        this.history.record(label, this.#moment(), gesture);
        this.#draft.value = [...kept, ...values];
      }
    });
  }

  /** Keys the pose that shows, for these joints or all, at `time`. The playhead goes there. */
  keyPose(joints?: readonly number[], time = this.playhead.peek()): void {
    const chosen = joints && new Set([...joints, ...this.draft.peek().map(({ joint }) => joint)]);
    const values = poseValues(
      this.project.peek().joints,
      this.shownClip.peek(),
      this.playhead.peek(),
      chosen,
    );
    batch(() => {
      this.#key('key the pose', values, time);
      this.seek(time);
    });
  }

  #key(label: string, values: readonly ChannelValue[], time: number, gesture?: object): void {
    this.editClip(label, (clip) => keyValues(this.project.peek().joints, clip, time, values), gesture);
    this.#draft.value = NO_DRAFT;
  }

  undo(): void {
    this.#restore(this.history.step('undo', this.#moment()));
  }

  redo(): void {
    this.#restore(this.history.step('redo', this.#moment()));
  }

  /** Takes back what a gesture has done, as if it had never begun. */
  cancel(gesture: object): void {
    if (this.history.continues(gesture)) this.#restore(this.history.step('undo'));
  }

  select(joints: readonly number[]): void {
    this.#selection.value = joints.filter((joint) => joint < this.#jointCount.peek());
  }

  /** Adds a joint to the selection, or takes it out. */
  toggleSelected(joint: number): void {
    const selection = this.selection.peek();
    this.select(
      selection.includes(joint) ? selection.filter((other) => other !== joint) : [...selection, joint],
    );
  }

  seek(seconds: number): void {
    batch(() => {
      if (seconds !== this.#playhead.peek()) this.#draft.value = NO_DRAFT;
      this.#playhead.value = Math.max(seconds, 0);
    });
  }

  showClip(index: number): void {
    batch(() => {
      this.#draft.value = NO_DRAFT;
      this.#clip.value = index;
      this.#mode.value = 'animate';
      this.seek(0);
    });
  }

  setMode(mode: Mode): void {
    batch(() => {
      if (mode === 'rig') this.playing.value = false;
      this.#mode.value = mode;
    });
  }

  #moment(): Moment {
    return {
      project: this.project.value,
      draft: this.draft.value,
      mode: this.mode.value,
      clip: this.clipIndex.value,
      playhead: this.playhead.value,
      selection: this.selection.value,
    };
  }

  #restore(moment: Moment | undefined): void {
    if (!moment) return;
    batch(() => {
      this.playing.value = false;
      this.#project.value = moment.project;
      this.#draft.value = moment.draft;
      this.#mode.value = moment.mode;
      this.#clip.value = moment.clip;
      this.#playhead.value = moment.playhead;
      this.select(moment.selection);
    });
  }
}
