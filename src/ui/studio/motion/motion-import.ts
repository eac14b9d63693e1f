import { batch, signal } from '@preact/signals';
import type { Read } from '../../../formats/read-model.ts';
import { compile } from '../../../project/compile.ts';
import { addMotion, correctionsFor, withCorrections } from '../../../project/motion/add-motion.ts';
import type { Project } from '../../../project/project.ts';
import type { JointMap } from '../../../rig/retarget/match/overrides.ts';
import { outline } from '../../../rig/retarget/outline.ts';
import type { Fit } from '../files/file-worker.ts';
import { runFileJob } from '../files/run-file-job.ts';
import type { Studio } from '../studio.ts';

/** Motion files that are being put on the project's figure. Their clips and all corrections are one step of undo. */
export class MotionImport {
  readonly studio: Studio;
  readonly motions: readonly Read[];
  /** The project without the clips. */
  readonly before: Project;
  /** One for each motion. */
  readonly fits = signal<readonly Fit[]>([]);
  readonly jointMaps = signal<Project['jointMaps']>([]);
  /** The project as this import last left it. */
  #after: Project;

  constructor(studio: Studio, motions: readonly Read[]) {
    this.studio = studio;
    this.motions = motions;
    this.before = this.#after = studio.project.peek();
    this.jointMaps.value = this.before.jointMaps;
  }

  /** False once something else has changed the project, which a correction would then overwrite. */
  get isCurrent(): boolean {
    return this.studio.project.value === this.#after;
  }

  correctionsOf(motion: number): JointMap {
    return correctionsFor(this.jointMaps.value, this.motions[motion].rig, this.before);
  }

  correct(motion: number, corrections: JointMap): void {
    this.jointMaps.value = withCorrections(this.jointMaps.peek(), this.motions[motion].rig, corrections);
  }

  /** Retargets every motion in a worker, with the corrections as they are, and puts the clips in the project. */
  async apply(signal: AbortSignal, onProgress: (fraction: number) => void = () => {}): Promise<void> {
    const { studio, before } = this;
    const jointMaps = this.jointMaps.peek();
    const motions = this.motions.map(({ rig }, i) => ({
      rig: { ...outline(rig), clips: rig.clips },
      joints: this.correctionsOf(i),
    }));
    const fits = await runFileJob(
      'retarget',
      { figure: outline(compile(before)), motions },
      signal,
      onProgress,
    );
    if (!this.isCurrent) throw new Error('The project changed meanwhile. Drop the motion on it again.');
    const added = fits.reduce((count, { clips }) => count + clips.length, 0);
    const addAll = (): Project =>
      fits.reduce<Project>(
        (project, { clips }, i) =>
          clips.length > 0 ? addMotion(project, this.motions[i].rig, clips) : project,
        { ...before, jointMaps },
      );
    batch(() => {
      this.fits.value = fits;
      if (added === 0) studio.cancel(this);
      else studio.edit(`import ${this.motions[0].rig.name}`, addAll, this);
      this.#after = studio.project.peek();
      if (this.#after !== before) studio.showClip(this.#after.clips.length - added);
    });
  }

  /** Takes the clips and the corrections out again. */
  revert(): void {
    this.studio.cancel(this);
  }
}
