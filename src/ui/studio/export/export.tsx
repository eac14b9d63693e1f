import type { Feature } from '../command.ts';
import type { Studio } from '../studio.ts';

export function createExport(_studio: Studio): Feature {
  return { commands: [], View: () => null };
}
