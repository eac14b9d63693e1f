import { type Remote, transfer } from 'comlink';
import type { RigstageError } from '../rig/error.ts';
import type { Connection } from './connection.ts';
import { Model } from './model.ts';
import type { LoaderCalls, PreparedModel } from './protocol.ts';
import { WorkerLink } from './worker-link.ts';
import { createLoaderWorker } from './workers.ts';

/** Has the second worker prepare models, and passes them on to the one that draws. */
export class Loader {
  readonly #connection: Connection;
  readonly #simplify: boolean;
  readonly #refining = new Set<Promise<void>>();
  #link = new WorkerLink<LoaderCalls>(createLoaderWorker());

  constructor(connection: Connection, simplify: boolean) {
    this.#connection = connection;
    this.#simplify = simplify;
  }

  /** Resolves as soon as the model can be drawn. Its detail levels follow. */
  async add(prepare: (loader: Remote<LoaderCalls>, id: number) => Promise<PreparedModel>): Promise<Model> {
    const { link } = this.#connection;
    if (this.#link.ended && !link.ended) this.#link = new WorkerLink(createLoaderWorker());
    const id = this.#connection.newId();
    const prepared = await this.#link.call((loader) => prepare(loader, id));
    const added = link.call((engine) =>
      engine.addModel(id, transfer(prepared.packed, prepared.transferables)),
    );
    const refined = this.#refine(id).catch((error) => this.#connection.report(error));
    this.#refining.add(refined);
    void refined.then(() => this.#refining.delete(refined));
    await added;
    return new Model(this.#connection, id, prepared);
  }

  async #refine(id: number): Promise<void> {
    const detail = await this.#link.call((loader) => loader.refine(id, this.#simplify));
    if (!detail) return;
    const buffers = [detail.vertices.buffer, detail.indices.buffer, detail.rows.buffer];
    await this.#connection.link.call((engine) => engine.refineModel(id, transfer(detail, buffers)));
  }

  /** Resolves when every model added so far has its detail levels. */
  refined(): Promise<unknown> {
    return Promise.all(this.#refining);
  }

  end(reason: RigstageError): void {
    this.#link.end(reason);
  }
}
