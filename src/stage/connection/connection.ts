import { type Remote, transfer } from 'comlink';
import type { RigstageError } from '../../rig/error.ts';
import { LAST_FRAME_WAIT } from '../../rig/threads/last-frame.ts';
import type { Change, CrowdEvent, Host, MovementCall } from '../protocol.ts';
import { ChangeBatch } from './change-batch.ts';
import { type Replacement, stillTrue } from './stale-events.ts';
import type { WorkerLink } from './worker-link.ts';

export type HostLink = Pick<WorkerLink<Host>, 'ended' | 'call' | 'end'>;

/** The way to a stage's host. Changes travel in batches, and everything arrives in the order in which it was made. */
export class Connection {
  readonly link: HostLink;
  readonly #onError: (error: RigstageError) => void;
  readonly #batch = new ChangeBatch();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lastId = 0;

  constructor(link: HostLink, onError: (error: RigstageError) => void) {
    this.link = link;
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
  postEdits(write: (batch: ChangeBatch) => void, members?: Uint32Array): void {
    this.#open().addEdits(() => write(this.#batch), members);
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
    const [changes, edits, number] = this.#batch.take();
    this.send(async (host) =>
      this.#batch.recycle(number, await host.apply(changes, transfer(edits, [edits.buffer]), number)),
    );
  };

  /** Makes a call, after the queued changes. */
  call<Result>(make: (host: Remote<Host>) => Promise<Result>): Promise<Result> {
    this.flush();
    return this.link.call(make);
  }

  /** Makes one of a crowd's calls that may fetch code or take memory. */
  move(crowd: number, call: MovementCall, replacements: Replacement[]): Promise<void> {
    return this.call((host) => {
      const number = this.#batch.number(replacements);
      return host.move(crowd, call, number).finally(() => this.#batch.recycle(number));
    });
  }

  /** Makes a call that nobody waits for. A failure becomes an event. */
  send(make: (host: Remote<Host>) => Promise<void>): void {
    this.call(make).catch((error) => this.report(error));
  }

  /** The members of an event, in a crowd of `count`, that no change has overtaken since the host sent it. */
  membersOf(event: CrowdEvent, count: number): Uint32Array {
    return stillTrue(event, count, this.#batch.replacedAfter(event.batch));
  }

  /** Throws if the stage is gone. */
  check(): void {
    if (this.link.ended) throw this.link.ended;
  }

  #open(): ChangeBatch {
    this.check();
    // A task, not a microtask, so that all of a frame's animation callbacks have run.
    this.#timer ??= setTimeout(this.flush);
    return this.#batch;
  }

  /** Ends the host. Calls that are under way reject with `reason`, and so do later ones. */
  end(reason: RigstageError): void {
    this.link.call((host) => host.stop()).catch(() => {});
    this.link.end(reason, LAST_FRAME_WAIT);
  }

  /** Passes on a failure that nobody waits for, unless it is only the stage's end. */
  report(error: RigstageError): void {
    if (error !== this.link.ended) this.#onError(error);
  }
}
