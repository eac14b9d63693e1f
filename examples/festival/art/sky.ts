import { rgb } from './shapes.ts';

/** The colour of the horizon, into which the fog fades too. */
export const HAZE = rgb(0xcfe5f2);
