import { compareNames } from '../../formats/files/paths.ts';
import { withoutExtension } from '../../project/names.ts';

/** Compared without their extensions, `Body.obj` comes before `Body_Arm.obj`. */
export const inNameOrder = (a: string, b: string): number =>
  compareNames(withoutExtension(a), withoutExtension(b));
