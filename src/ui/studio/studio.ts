import { batch, computed, type Signal, signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Stage } from '../../index.ts';
import { compileCurve } from '../../project/curves/compile-curve.ts';
import { editSize } from '../../project/edit-size.ts';
import { DEFAULT_EDITOR_STATE, type EditorState, type Mode, type Tool } from '../../project/editor-state.ts';
import { checkDraft, checkEdit } from '../../project/file/check-project.ts';
import { LATEST } from '../../project/file/schema.ts';
import { type ChannelValue, excluding, poseValues } from '../../project/keys/channels.ts';
import { type Fade, fadeTimes } from '../../project/keys/fade-edit.ts';
import { keyValues } from '../../project/keys/key-values.ts';
import { gridOf, snapTo } from '../../project/music/time-grid.ts';
import { rangeOf } from '../../project/playback/playback.ts';
import type { Viewpoint } from '../../project/playback/viewpoint.ts';
import { changeClip, createProject, type Project, type ProjectClip } from '../../project/project.ts';
import { restsAlike } from '../../project/rigging/rest-pose.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../project/settings.ts';
import type { Theme } from '../theme.ts';
import type { Command } from './commands/command.ts';
import { DeferredWork } from './state/deferred-work.ts';
import { DisplayedFigure } from './state/displayed-figure.ts';
import { History } from './state/history.ts';
import { Notices } from './state/notices.ts';

/** What undo brings back. */
interface UndoState extends Pick<EditorState, 'mode' | 'clip' | 'playhead' | 'selection' | 'draft'> {
  readonly project: Project;
}

type SettingSignals = { readonly [Name in keyof Settings]: Signal<Settings[Name]> };

const NO_DRAFT: readonly ChannelValue[] = [];

/**
 * The state that every part of the studio shares, and the only way to change the project.
 * Edits in a row that pass the same `gesture`, which is any object made when a drag begins, undo as one.
 */
export class Studio {
  readonly notices = new Notices();
  readonly history = new History<UndoState>();
  readonly deferred = new DeferredWork((label, error) => this.notices.fail(`Could not ${label}`, error));
  readonly #project = signal(createProject());
  readonly #clip = signal(0);
  readonly #playhead = signal(0);
  readonly #selection = signal<readonly number[]>([]);
  readonly #draft = signal(NO_DRAFT);
  readonly #mode = signal<Mode>('rig');
  readonly #clipsBeforeGestures = new WeakMap<object, ProjectClip>();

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

  readonly displayed: DisplayedFigure = new DisplayedFigure(this);

  readonly tool = signal<Tool>('select');
  /** They are saved with the editor state. */
  readonly settings = Object.fromEntries(
    Object.entries(DEFAULT_SETTINGS).map(([name, value]) => [name, signal(value)]),
  ) as SettingSignals;
  readonly autoKey = this.settings.autoKey;
  readonly playing = signal(false);
  /** Where the view looks from. Undefined asks for the figure to be framed. */
  readonly camera = signal<EditorState['camera']>(undefined);
  /** What the viewport shows, whether that comes from `camera`, from framing or from camera keys. */
  presentView: () => Viewpoint | undefined = () => this.camera.peek();
  /** Counts the projects opened, so that views know when to start afresh. */
  readonly opened = signal(0);
  /** Counts the files exported. */
  readonly exports = signal(0);
  readonly stage = signal<Stage | undefined>(undefined);
  readonly dialog = signal<ComponentChildren>(undefined);
  readonly closeDialog = (): void => {
    this.dialog.value = undefined;
  };
  /** Changes when the page's colours have, for what is drawn on a canvas. */
  readonly theme: Signal<Theme>;
  commands: readonly Command[] = [];
  /** Opens files as a drop does. */
  openFiles: (files: readonly File[]) => Promise<void> = async () => {};

  constructor(theme = signal<Theme>('dark')) {
    this.theme = theme;
  }

  readonly #settingValues = computed(() =>
    Object.fromEntries(Object.entries(this.settings).map(([name, { value }]) => [name, value])),
  );

  readonly editorState = computed((): EditorState => {
    const { project, ...place } = this.#undoState();
    const [tool, camera, settings] = [this.tool.value, this.camera.value, this.#settingValues.value];
    return { ...place, tool, settings, ...(camera && { camera }) };
  });

  applySettings(settings: Partial<Settings>): void {
    batch(() => {
      for (const [name, value] of Object.entries(settings))
        this.settings[name as keyof Settings].value = value;
    });
  }

  /** Replaces the project, and forgets the history of the last. */
  open(project: Project, place: Partial<EditorState> = {}): void {
    this.deferred.finish();
    const { tool, camera, settings = {}, ...rest } = { ...DEFAULT_EDITOR_STATE, ...place };
    batch(() => {
      this.history.clear();
      this.#restore({ ...rest, project });
      this.tool.value = tool;
      this.camera.value = camera;
      this.applySettings(settings);
      this.opened.value++;
    });
  }

  /** A warning about the open project, which goes when another opens. */
  warn(title: string, lines: readonly string[]): void {
    this.notices.warn(title, lines);
    this.notices.tieTo(title, () => this.opened.value);
  }

  /** An edit that throws changes nothing, and becomes a notice. `label` completes "Undo …". */
  edit(label: string, change: (project: Project) => Project, gesture?: object): void {
    this.deferred.finish();
    const before = this.#project.peek();
    this.#attempt(label, () => {
      const project = change(before);
      if (project === before) return;
      // A project over the limits could be saved, but never opened again.
      checkEdit(before, project);
      batch(() => {
        this.history.record(label, this.#undoState(), gesture, editSize(before, project));
        if (!restsAlike(before.joints, project.joints)) this.#draft.value = NO_DRAFT;
        this.#project.value = project;
        if (project.joints.length < before.joints.length) this.select([]);
      });
    });
  }

  #attempt(label: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.notices.fail(`Could not ${label}`, error);
    }
  }

  editClip(label: string, change: (clip: ProjectClip) => ProjectClip, gesture?: object): void {
    this.edit(label, (project) => changeClip(project, this.clipIndex.peek(), change), gesture);
  }

  /** Poses joints at the playhead: as keys with auto-key on, but as a draft without it or with the Course tool. */
  setValues(label: string, values: readonly ChannelValue[], gesture?: object): void {
    this.deferred.finish();
    const kept = excluding(this.draft.peek(), values);
    batch(() => {
      this.playing.value = false;
      if (this.#keysAtOnce) return this.#key(label, [...kept, ...values], this.playhead.peek(), gesture);
      this.#attempt(label, () => {
        checkDraft(values);
        this.history.record(label, this.#undoState(), gesture);
        this.#draft.value = [...kept, ...values];
      });
    });
  }

  /** The same for thousands of values, as steps of deferred work. The new keys are compiled before they show. */
  *setValuesInSteps(label: string, values: readonly ChannelValue[]): Generator<void> {
    if (!this.#keysAtOnce) return this.setValues(label, values);
    const all = [...excluding(this.draft.peek(), values), ...values];
    const clip = this.#keyed(this.clip.peek(), all, this.playhead.peek());
    for (const { curve, property } of clip.channels) {
      compileCurve(curve, property === 'rotation');
      yield;
    }
    this.#keyDraft(label, () => clip);
  }

  get #keysAtOnce(): boolean {
    return this.autoKey.peek() && this.tool.peek() !== 'course';
  }

  /** Keys the pose that shows, for these joints or all, at `time`. The playhead goes there. */
  keyPose(joints?: readonly number[], time = this.playhead.peek()): void {
    this.deferred.finish();
    const chosen = joints && new Set([...joints, ...this.draft.peek().map(({ joint }) => joint)]);
    const values = poseValues(
      this.project.peek().joints,
      this.displayed.clip.peek(),
      this.playhead.peek(),
      chosen,
    );
    batch(() => {
      this.#key('key the pose', values, time);
      this.seek(time);
    });
  }

  #key(label: string, values: readonly ChannelValue[], time: number, gesture?: object): void {
    this.#keyDraft(label, (clip) => this.#keyed(clip, values, time, gesture), gesture);
  }

  #keyed(clip: ProjectClip, values: readonly ChannelValue[], time: number, gesture?: object): ProjectClip {
    const base = (gesture && this.#clipsBeforeGestures.get(gesture)) ?? clip;
    if (gesture) this.#clipsBeforeGestures.set(gesture, base);
    const fade: Fade = { seconds: this.settings.fadeSeconds.peek(), base };
    if (base === clip && fadeTimes(fade, time))
      this.notices.say(
        `Keys are dense here, so a change fades over ${fade.seconds} s each way. See Clip settings.`,
      );
    return keyValues(this.project.peek().joints, clip, time, values, fade);
  }

  /** An edit that keys the draft. If it is refused, the draft stays. */
  #keyDraft(label: string, change: (clip: ProjectClip) => ProjectClip, gesture?: object): void {
    const before = this.#project.peek();
    batch(() => {
      this.editClip(label, change, gesture);
      if (this.#project.peek() !== before) this.#draft.value = NO_DRAFT;
    });
  }

  undo(): void {
    this.deferred.finish();
    this.#restore(this.history.step('undo', this.#undoState()));
  }

  redo(): void {
    this.deferred.finish();
    this.#restore(this.history.step('redo', this.#undoState()));
  }

  /** Reverts what a gesture has done, as if it had never begun. */
  cancel(gesture: object): void {
    this.#restore(this.history.revert(gesture));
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

  /** Selects a joint of this list; with `extend`, all from the first selected to it. */
  selectIn(order: readonly number[], joint: number, extend: boolean): void {
    const to = order.indexOf(joint);
    const anchor = extend ? order.indexOf(this.selection.peek()[0]) : -1;
    const from = anchor < 0 ? to : anchor;
    const span = order.slice(Math.min(from, to), Math.max(from, to) + 1);
    this.select(from <= to ? span : span.reverse());
  }

  seek(seconds: number): void {
    this.deferred.finish();
    batch(() => {
      if (seconds !== this.#playhead.peek()) this.#draft.value = NO_DRAFT;
      this.#playhead.value = Math.min(Math.max(seconds, 0), LATEST);
    });
  }

  /** With snapping on, the playhead stops on the grid of frames or beats, so that the next key is on it too. */
  pause(): void {
    if (!this.playing.peek()) return;
    const { snapsTime, framesPerSecond } = this.settings;
    const grid = gridOf(this.project.peek().tempo, framesPerSecond.peek());
    const [start, end] = rangeOf(this.clip.peek());
    batch(() => {
      if (snapsTime.peek()) this.seek(Math.min(Math.max(snapTo(grid, this.playhead.peek()), start), end));
      this.playing.value = false;
    });
  }

  showClip(index: number): void {
    this.deferred.finish();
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

  #undoState(): UndoState {
    return {
      project: this.project.value,
      draft: this.draft.value,
      mode: this.mode.value,
      clip: this.clipIndex.value,
      playhead: this.playhead.value,
      selection: this.selection.value,
    };
  }

  #restore(state: UndoState | undefined): void {
    if (!state) return;
    batch(() => {
      this.playing.value = false;
      this.#project.value = state.project;
      this.#draft.value = state.draft;
      this.#mode.value = state.mode;
      this.#clip.value = state.clip;
      this.#playhead.value = state.playhead;
      if (state.selection !== this.selection.peek()) this.select(state.selection);
    });
  }
}
