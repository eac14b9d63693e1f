import { computed, type ReadonlySignal } from '@preact/signals';
import type { Rig } from '../../../index.ts';
import { compile } from '../../../project/compile.ts';
import type { Span } from '../../../project/curves/excerpt.ts';
import type { Mode } from '../../../project/editor-state.ts';
import type { ChannelValue } from '../../../project/keys/channels.ts';
import { keyValues } from '../../../project/keys/key-values.ts';
import { troupeSpans } from '../../../project/playback/troupe-layout.ts';
import { figureAt } from '../../../project/posing/figure-at.ts';
import type { Project, ProjectClip } from '../../../project/project.ts';
import { ClipUploader } from './clip-uploader.ts';

interface Inputs {
  readonly project: ReadonlySignal<Project>;
  readonly mode: ReadonlySignal<Mode>;
  readonly clip: ReadonlySignal<ProjectClip>;
  readonly playhead: ReadonlySignal<number>;
  readonly draft: ReadonlySignal<readonly ChannelValue[]>;
}

/** The figure as it is displayed, which follows from the studio's state. */
export class DisplayedFigure {
  readonly #studio: Inputs;
  readonly #uploader = new ClipUploader();

  /** With the draft keyed at the playhead. */
  readonly clip = computed((): ProjectClip => {
    const { draft, clip, project, playhead } = this.#studio;
    if (draft.value.length === 0) return clip.value;
    return keyValues(project.value.joints, clip.value, playhead.value, draft.value);
  });
  readonly #played = computed(
    (): ProjectClip =>
      this.#studio.mode.value === 'rig' ? { ...this.clip.value, channels: [] } : this.clip.value,
  );
  /** Its one clip is `clip`, or has no tracks in rig mode. */
  readonly rig = computed((): Rig => this.#rigOf(this.#played.value));
  /** The times that show. The floor is placed by the first pose. */
  readonly #spans = computed((): Span[] => {
    const { project, playhead } = this.#studio;
    return [[0, 0], ...troupeSpans(project.value.troupe, playhead.value, this.clip.value.duration)];
  });
  /** The same as `rig` for every member of the troupe, and cheaper after a large edit. At other times it may differ. */
  readonly stageRig = computed((): Rig => this.#rigOf(this.#uploader.pass(this.#played.value, this.#spans)));
  readonly figure = computed(() => figureAt(this.stageRig.value, this.#studio.playhead.value));
  /** Each joint's matrix in the model's space. */
  readonly worlds = computed(() => this.figure.value.worlds);

  constructor(studio: Inputs) {
    this.#studio = studio;
  }

  #rigOf(clip: ProjectClip): Rig {
    return compile({ ...this.#studio.project.value, clips: [clip] });
  }
}
