import { RigstageError } from '../rig/error.ts';
import type { Bounds, Rig } from '../rig/rig.ts';
import type { Connection } from './connection.ts';
import type { PreparedModel } from './protocol.ts';

/** A figure that is ready to be drawn, from `stage.load` or `stage.addModel`. */
export class Model {
  readonly name: string;
  /** Every node of the file, in its order. `parent` is an index, or -1 for a root. */
  readonly joints: readonly { readonly name: string; readonly parent: number }[];
  /** In the file's order. `duration` is in seconds. */
  readonly clips: readonly { readonly name: string; readonly duration: number }[];
  /** A box, in the file's units, that holds the figure at rest and through all its clips. */
  readonly bounds: Bounds;
  /** What was repaired or left out. */
  readonly warnings: readonly string[];
  /** @internal Its crowds, which go when it does. */
  readonly crowds = new Set<{ remove(): void }>();
  readonly #connection: Connection;
  readonly #id: number;
  readonly #rig: Rig;
  #disposed = false;

  /** @internal */
  constructor(connection: Connection, id: number, { rig, packed, warnings }: PreparedModel) {
    this.name = rig.name;
    this.joints = rig.joints.map(({ name, parent }) => ({ name, parent }));
    this.clips = rig.clips.map(({ name, duration }) => ({ name, duration }));
    this.bounds = packed.bounds;
    this.warnings = warnings;
    this.#connection = connection;
    this.#id = id;
    this.#rig = rig;
  }

  /** The model as plain data. Changes to it reach the stage only through `stage.addModel`. */
  toRig(): Rig {
    return this.#rig;
  }

  /** Removes the model's crowds, and frees its memory. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    for (const crowd of this.crowds) crowd.remove();
    if (!this.#connection.link.ended) this.#connection.send((engine) => engine.removeModel(this.#id));
  }

  /** @internal Its number in the worker. */
  idOn(connection: Connection): number {
    if (connection !== this.#connection) {
      throw new RigstageError(
        'invalid-argument',
        `${this.name} is another stage's. Use stage.addModel(model.toRig()).`,
      );
    }
    if (this.#disposed)
      throw new RigstageError('disposed', `${this.name} has been disposed of. Load it again.`);
    return this.#id;
  }
}
