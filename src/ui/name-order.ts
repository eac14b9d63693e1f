import { withoutExtension } from '../project/names.ts';

/** Orders names as people do: `2` before `10`, and `Body.obj` before `Body_Arm.obj`. */
export const inNameOrder = (a: string, b: string): number =>
  withoutExtension(a).localeCompare(withoutExtension(b), 'en', { numeric: true });
