import { type Remote, transfer } from 'comlink';
import { RigstageError } from '../../rig/error.ts';
import { LAST_FRAME_WAIT } from '../../rig/last-frame.ts';
import type { Crowd } from '../crowd/crowd.ts';
import { Loader } from '../model/loader-pool.ts';
import { Refiner } from '../model/lod-scheduler.ts';
import type { Change, CrowdEvent, Engine } from '../protocol.ts';
import { Outbox } from './change-batch.ts';
import { stillTrue } from './stale-events.ts';
import type { WorkerLink } from './worker-link.ts';

/** Their records then just fit in what WebGPU lets a shader see of one buffer by default. */
const MAX_MEMBERS = 2 ** 20;

/** What a stage shares with its models and crowds: the ways to its workers, and the tally of its members. */
export class Connection {
  readonly link: WorkerLink<Engine>;
  readonly loader = new Loader(this);
  readonly refiner: Refiner;
  readonly crowds = new Map<number, Crowd>();
  readonly #onError: (error: RigstageError) => void;
  readonly #outbox = new Outbox();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lastId = 0;
  #members = 0;

  constructor(link: WorkerLink<Engine>, simplify: boolean, onError: (error: RigstageError) => void) {
    this.link = link;
    this.refiner = new Refiner(this, simplify);
    this.#onError = onError;
  }

  newId(): number {
    return ++this.#lastId;
  }

  /** Queues a change, to travel with the others of this frame. It throws if the stage is gone. */
  post(...change: Change): void {
    this.#open().add(change);
  }

  /** The same for edits of members, which `write` reserves and fills. */
  postEdits(write: (outbox: Outbox) => void): void {
    this.#open().addEdits(() => write(this.#outbox));
  }

  /** Sends what the viewer or the layout did, at once, unless the stage is gone. */
  readonly postInput = (...change: Change): void => {
    if (this.link.ended) return;
    this.post(...change);
    this.flush();
  };

  /** Sends the queued changes now. */
  readonly flush = (): void => {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const [changes, edits, batch] = this.#outbox.take();
    this.send(async (engine) =>
      this.#outbox.recycle(batch, await engine.apply(changes, transfer(edits, [edits.buffer]), batch)),
    );
  };

  /** Makes a call, after the queued changes. */
  call<Result>(make: (engine: Remote<Engine>) => Promise<Result>): Promise<Result> {
    this.flush();
    return this.link.call(make);
  }

  /** Makes a call that nobody waits for. A failure becomes an event. */
  send(make: (engine: Remote<Engine>) => Promise<void>): void {
    this.call(make).catch((error) => this.report(error));
  }

  /** Passes an event on to its crowd's listeners. */
  tell(event: CrowdEvent): void {
    const crowd = this.crowds.get(event.crowd);
    const members = crowd && stillTrue(event, crowd.count, this.#outbox.replacedAfter(event.batch));
    if (members?.length) crowd?.listeners.tell(event.name, members);
  }

  /** Throws if the stage is gone. */
  check(): void {
    if (this.link.ended) throw this.link.ended;
  }

  #open(): Outbox {
    this.check();
    // A task, not a microtask, so that all of a frame's animation callbacks have run.
    this.#timer ??= setTimeout(this.flush);
    return this.#outbox;
  }

  /** Ends every worker. Calls that are under way reject with `reason`, and so do later ones. */
  end(reason: RigstageError): void {
    this.link.call((engine) => engine.stop()).catch(() => {});
    this.link.end(reason, LAST_FRAME_WAIT);
    this.loader.end(reason);
    this.refiner.end();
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
