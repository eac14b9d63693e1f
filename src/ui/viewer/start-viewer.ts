import { createStage } from '../../index.ts';
import { parseCount } from '../count.ts';
import { MOST_MEMBERS, Viewer } from './viewer.ts';

/** Puts a stage in `element`, set up by the query's `backend` and `count`, and starts the robots on it. */
export async function startViewer(element: Element, query: URLSearchParams): Promise<Viewer> {
  // 'auto' tries WebGPU first, and can say why it had to do without.
  const backend = query.get('backend') === 'webgl2' ? 'webgl2' : 'auto';
  const stage = await createStage(element, { backend, background: 'transparent' });
  const canvas = element.querySelector('canvas');
  canvas?.setAttribute('role', 'application');
  canvas?.setAttribute('aria-label', 'The crowd. Arrow keys orbit the camera.');
  // For trying the library's calls from the browser's console.
  Object.assign(window, { stage });
  const viewer = new Viewer(stage, parseCount(query.get('count'), MOST_MEMBERS) ?? 500);
  void viewer.choose('robot');
  return viewer;
}
