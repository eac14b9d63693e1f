import { transfer } from 'comlink';
import type { Connection } from '../connection/connection.ts';
import { watchControls } from '../controls.ts';
import type { DisplayStatus } from '../protocol.ts';
import { View } from './canvas-view.ts';

/** Joins the view to the worker: hands over each canvas that it asks for, and sends its size and the viewer's input. */
export class Screen extends View {
  /** Of the back end that shows. */
  status!: DisplayStatus;
  readonly #connection: Connection;
  readonly #hasControls: boolean;
  #stopControls: (() => void) | undefined;

  constructor(element: Element, connection: Connection, hasControls: boolean) {
    super(element, (size) => connection.postInput('resize', size));
    this.#connection = connection;
    this.#hasControls = hasControls;
  }

  sendCanvas(): void {
    const canvas = this.prepareNext();
    this.#connection.send((engine) => engine.takeCanvas(transfer(canvas, [canvas])));
  }

  /** Call when a back end has started on the last canvas sent. */
  show(status: DisplayStatus): void {
    this.status = status;
    this.#stopControls?.();
    this.showNext();
    if (this.#hasControls) this.#stopControls = watchControls(this.canvas, this.#connection.postInput);
  }

  override dispose(): void {
    this.#stopControls?.();
    super.dispose();
  }
}
