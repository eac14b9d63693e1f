import type { Remote } from 'comlink';
import { RigstageError } from '../rig/error.ts';
import type { Engine } from './protocol.ts';
import type { WorkerLink } from './worker-link.ts';

/** Their records then just fit in what WebGPU lets a shader see of one buffer by default. */
export const MAX_MEMBERS = 2 ** 20;

/** What a stage shares with its models and crowds: the way to its worker, and the tally of its members. */
export class Connection {
  readonly link: WorkerLink<Engine>;
  readonly #onError: (error: RigstageError) => void;
  #lastId = 0;
  #members = 0;

  constructor(link: WorkerLink<Engine>, onError: (error: RigstageError) => void) {
    this.link = link;
    this.#onError = onError;
  }

  newId(): number {
    return ++this.#lastId;
  }

  /** Makes a call that nobody waits for. It throws if the stage is gone; a later failure becomes an event. */
  send(make: (engine: Remote<Engine>) => Promise<void>): void {
    if (this.link.ended) throw this.link.ended;
    this.link.call(make).catch((error) => this.report(error));
  }

  /** Passes on a failure that nobody waits for, unless it is only the stage's end. */
  report(error: RigstageError): void {
    if (error !== this.link.ended) this.#onError(error);
  }

  /** Throws, and changes nothing, if the stage would have too many. */
  addMembers(change: number): void {
    const total = this.#members + change;
    if (total > MAX_MEMBERS) {
      const [wanted, most] = [total, MAX_MEMBERS].map((count) => count.toLocaleString('en'));
      throw new RigstageError(
        'too-large',
        `That count would put ${wanted} members on the stage. The most is ${most}.`,
      );
    }
    this.#members = total;
  }
}
