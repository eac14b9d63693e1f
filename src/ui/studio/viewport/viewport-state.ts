import { computed, type Signal, signal } from '@preact/signals';
import type { Mode, Tool } from '../../../project/editor-state.ts';
import type { Posed } from '../../../project/posing/model-space.ts';
import type { Studio } from '../studio.ts';
import { type Gizmo, gizmoFor, isGizmoTool } from './tools/gizmo-handles.ts';
import { ViewCamera } from './view-camera.ts';

/** The state that the viewport's tools, commands and drawings share. None of it is part of the project. */
export class ViewportState {
  readonly studio: Studio;
  readonly camera: ViewCamera;
  readonly showsGrid: Signal<boolean>;
  readonly showsOnionSkin: Signal<boolean>;
  readonly snaps: Signal<boolean>;
  readonly courseAxis: Signal<'x' | 'y' | 'z'>;
  /** The name of the handle that is under the pointer, or held. */
  readonly hovered = signal<string | undefined>(undefined);
  /** What the drag under way has done, in a few words. */
  readonly readout = signal<string | undefined>(undefined);
  /** The `studio.opened` that the stage has drawn. A new figure may have to wait for its shaders. */
  readonly drawn = signal(-1);
  readonly #skeleton: Record<Mode, Signal<boolean>>;
  readonly #ownAxes: Partial<Record<Tool, Signal<boolean>>>;

  readonly posed = computed((): Posed => {
    return { joints: this.studio.project.value.joints, ...this.studio.displayed.figure.value };
  });

  readonly gizmo = computed((): Gizmo | undefined => {
    const { tool, active, playing, displayed } = this.studio;
    if (playing.value || active.value === undefined || !isGizmoTool(tool.value)) return undefined;
    return gizmoFor(
      tool.value,
      displayed.worlds.value[active.value],
      this.usesOwnAxes?.value ?? true,
      this.camera.view.value,
    );
  });

  constructor(studio: Studio) {
    this.studio = studio;
    this.camera = new ViewCamera(studio);
    const { settings } = studio;
    this.showsGrid = settings.showsGrid;
    this.showsOnionSkin = settings.showsOnionSkin;
    this.snaps = settings.snapsGizmo;
    this.courseAxis = settings.courseAxis;
    this.#skeleton = { rig: settings.showsSkeletonAtRest, animate: settings.showsSkeletonInClip };
    this.#ownAxes = {
      move: settings.movesOnOwnAxes,
      rotate: settings.rotatesOnOwnAxes,
      pivot: settings.pivotsOnOwnAxes,
    };
  }

  /** Each mode has its own. */
  get showsSkeleton(): Signal<boolean> {
    return this.#skeleton[this.studio.mode.value];
  }

  /** Whether the tool's gizmo follows the joint's axes rather than the model's. Undefined if there is no choice. */
  get usesOwnAxes(): Signal<boolean> | undefined {
    return this.#ownAxes[this.studio.tool.value];
  }
}
