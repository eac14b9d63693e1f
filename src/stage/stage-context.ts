import type { RigstageError } from '../rig/error.ts';
import type { Connection } from './connection/connection.ts';
import { LoaderPool } from './model/loader-pool.ts';
import { LodScheduler } from './model/lod-scheduler.ts';

/** What a stage shares with its models and crowds: the ways to its host and to its loader workers. */
export class StageContext {
  readonly connection: Connection;
  readonly loaders = new LoaderPool();
  readonly lod: LodScheduler;

  constructor(connection: Connection, simplify: boolean) {
    this.connection = connection;
    this.lod = new LodScheduler(connection, this.loaders, simplify);
  }

  /** Calls that are under way reject with `reason`, and so do later ones. */
  end(reason: RigstageError): void {
    this.connection.end(reason);
    this.loaders.end(reason);
    this.lod.end();
  }
}
