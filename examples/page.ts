import type { BackendChoice } from 'rigstage';

export const query = new URLSearchParams(location.search);
export const backend = (query.get('backend') ?? 'auto') as BackendChoice;

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Rigstage's messages name the cause and the remedy, so they are shown as they are. */
export function showFailure(error: Error): void {
  byId('failure').textContent = error.message;
}

/** For a stage that cannot start. WebKit fires no event when an `await` at the top of a module rejects. */
export function showAndThrow(error: Error): never {
  showFailure(error);
  throw error;
}

addEventListener('error', (event) => showFailure(event.error ?? event));
addEventListener('unhandledrejection', (event) => showFailure(event.reason));
