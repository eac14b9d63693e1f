import { transfer } from 'comlink';
import type { Connection } from '../connection/connection.ts';
import type { DeviceStatus } from '../protocol.ts';
import { CanvasView } from './canvas-view.ts';
import { watchKeys } from './key-controls.ts';
import { watchPointers } from './pointer-controls.ts';

export interface ViewportOptions {
  readonly hasControls: boolean;
  readonly maxPixelRatio: number;
}

/** Joins the canvas to the host: hands over each one that it asks for, and sends its size and the viewer's input. */
export class Viewport extends CanvasView {
  /** Of the back end that shows. */
  status!: DeviceStatus;
  readonly #connection: Connection;
  readonly #hasControls: boolean;
  #controls: AbortController | undefined;

  constructor(element: Element, connection: Connection, { hasControls, maxPixelRatio }: ViewportOptions) {
    super(element, maxPixelRatio, (size) => connection.postInput('resize', size));
    this.#connection = connection;
    this.#hasControls = hasControls;
  }

  transferCanvas(): void {
    const canvas = this.prepareNext().transferControlToOffscreen();
    this.#connection.send((host) => host.takeCanvas(transfer(canvas, [canvas])));
  }

  /** Call when a back end has started on the last canvas that the host was given. */
  show(status: DeviceStatus): void {
    this.status = status;
    this.#controls?.abort();
    this.showNext();
    if (!this.#hasControls) return;
    this.#controls = new AbortController();
    const { signal } = this.#controls;
    const { postInput } = this.#connection;
    watchPointers(this.canvas, (gesture) => postInput('applyGesture', gesture), signal);
    watchKeys(this.canvas, (turn, heldFor) => postInput('holdKeys', turn, heldFor), signal);
  }

  override dispose(): void {
    this.#controls?.abort();
    super.dispose();
  }
}
