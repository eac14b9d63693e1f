import type { FullEdition } from './full.ts';
import type { IblEdition } from './ibl.ts';

/** Those that this back end has fetched so far. */
export interface LoadedEditions {
  full?: FullEdition;
  ibl?: IblEdition;
}
