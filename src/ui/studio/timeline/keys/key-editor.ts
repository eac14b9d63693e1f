import { batch, computed, signal } from '@preact/signals';
import type { Ease } from '../../../../project/curves/curve.ts';
import { type CopiedKeys, copyKeys, pasteKeys } from '../../../../project/keys/key-clipboard.ts';
import { carryOver, type KeySelection, NO_KEYS, spanOf } from '../../../../project/keys/key-selection.ts';
import {
  deleteKeys,
  easeKeys,
  type Keyed,
  retimeKeys,
  sharedEase,
} from '../../../../project/keys/selection-edits.ts';
import type { ProjectClip } from '../../../../project/project.ts';
import type { Studio } from '../../studio.ts';

/** Keys are never squeezed closer than this share of their distance, so that they stay apart. */
const LEAST_SCALE = 0.02;

/** The selected keys of the clip, and the edits that act on them. */
export class KeyEditor {
  readonly #studio: Studio;
  /** Each version of a clip keeps its own selection, which is how undo brings one back. */
  readonly #selections = new WeakMap<ProjectClip, KeySelection>();
  readonly #choices = signal(0);
  readonly #copied = signal<{ keys: CopiedKeys; active: number | undefined } | undefined>(undefined);
  #last: (Keyed & { readonly place: string }) | undefined;

  readonly keyed = computed((): Keyed => {
    this.#choices.value;
    const {
      clip: { value: clip },
      clipIndex,
      opened,
      project,
    } = this.#studio;
    const { clips, joints } = project.value;
    const place = `${opened.value} ${clipIndex.value} ${clips.length} ${joints.length}`;
    const last = this.#last;
    const keys =
      this.#selections.get(clip) ?? (last?.place === place ? carryOver(last.clip, last.keys, clip) : NO_KEYS);
    this.#selections.set(clip, keys);
    this.#last = { clip, keys, place };
    return { clip, keys };
  });
  readonly span = computed(() => spanOf(this.keyed.value.clip, this.keyed.value.keys));
  readonly hasKeys = computed(() => this.keyed.value.keys.size > 0);
  readonly canPaste = computed(() => this.#copied.value !== undefined);
  /** Of the selected keys, or else the one that new keys get. Undefined when the selected keys differ. */
  readonly ease = computed(() =>
    this.hasKeys.value ? sharedEase(this.keyed.value) : this.#studio.clip.value.ease,
  );

  constructor(studio: Studio) {
    this.#studio = studio;
  }

  select(keys: KeySelection): void {
    this.#selections.set(this.#studio.clip.peek(), keys);
    this.#choices.value++;
  }

  /** Makes this version of the clip the present one. */
  commit(label: string, { clip, keys }: Keyed, gesture?: object): void {
    batch(() => {
      this.#studio.setMode('animate');
      this.#studio.editClip(label, () => clip, gesture);
      this.select(keys);
    });
  }

  /** The selected keys of `from`, moved by `seconds` but not to before 0. */
  moved(from: Keyed, seconds: number): Keyed {
    const [start] = spanOf(from.clip, from.keys) ?? [0];
    return retimeKeys(from, 1, Math.max(seconds, -start));
  }

  /** The selected keys of `from`, stretched so that the first (0) or last (1) comes to `time` and the other stays. */
  stretched(from: Keyed, side: 0 | 1, time: number): Keyed {
    const span = spanOf(from.clip, from.keys);
    if (!span || span[0] === span[1]) return from;
    const fixed = span[1 - side];
    const scale = Math.max((time - fixed) / (span[side] - fixed), LEAST_SCALE);
    // Rounding must not take the first key to before 0.
    return retimeKeys(from, scale, Math.max(fixed * (1 - scale), -scale * span[0]));
  }

  delete(label = 'delete keys'): void {
    this.commit(label, deleteKeys(this.keyed.value));
  }

  /** With no keys selected, sets the ease that new curves start with. */
  setEase(ease: Ease): void {
    const { clip, keys } = this.keyed.value;
    this.commit(
      'change the easing',
      keys.size > 0 ? easeKeys({ clip, keys }, ease) : { clip: { ...clip, ease }, keys },
    );
  }

  copy(): void {
    const { project, active, notices } = this.#studio;
    this.#copied.value = { keys: copyKeys(project.value.joints, this.keyed.value), active: active.value };
    notices.say('Keys copied. They paste at the playhead.');
  }

  /** The keys of one joint go to the selected joint, if that has changed since they were copied. */
  paste(): void {
    const copied = this.#copied.value;
    if (!copied) return;
    const { project, clip, playhead, active, notices } = this.#studio;
    const isOneJoint = new Set(copied.keys.channels.map(({ address }) => address.joint)).size === 1;
    const onto = isOneJoint && active.value !== copied.active ? active.value : undefined;
    const pasted = pasteKeys(project.value.joints, clip.value, copied.keys, playhead.value, onto);
    const left = copied.keys.channels.length + (copied.keys.camera ? 1 : 0) - pasted.keys.size;
    if (left > 0) notices.say(`${left} of the copied channels fit no joint here, and were left out.`);
    this.commit('paste keys', pasted);
  }
}
