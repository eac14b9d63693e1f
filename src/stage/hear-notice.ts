import type { Connection } from './connection/connection.ts';
import { fromFailure } from './connection/worker-link.ts';
import type { Notice, Retreat } from './protocol.ts';
import type { StageListeners } from './stage-events.ts';
import type { StageCamera } from './viewport/stage-camera.ts';
import type { Screen } from './viewport/viewport.ts';

/** @internal The parts of a stage that follow what its worker says. */
export interface Hearers {
  readonly connection: Connection;
  readonly screen: Screen;
  readonly camera: StageCamera;
  readonly listeners: StageListeners;
  readonly dropShadows: () => void;
}

/** Asks for the same, so that the two sides agree whatever calls were on their way. */
function followRetreat({ counts, shadows }: Retreat, { connection, dropShadows }: Hearers): void {
  if (shadows) dropShadows();
  for (const [id, count] of counts) {
    const crowd = connection.crowds.get(id);
    crowd?.setCount(Math.min(count, crowd.count)).catch((error) => connection.report(error));
  }
}

/** @internal Passes on what the worker says unasked. Comlink's replies come by too, and are no notice. */
export function hearNotice(message: Notice, hearers: Hearers): void {
  const { connection, screen, camera, listeners } = hearers;
  if (connection.link.ended) return;
  if (message.notice === 'error') listeners.report(fromFailure(message.failure));
  else if (message.notice === 'canvas') screen.sendCanvas();
  else if (message.notice === 'backend') {
    screen.show(message.status);
    listeners.tell('backend', message.status.backend);
  } else if (message.notice === 'camera') camera.hear(message.camera, message.changes);
  else if (message.notice === 'crowd') connection.tell(message);
  else if (message.notice === 'retreat') followRetreat(message, hearers);
}
