import { checkRig } from '../../../rig/check/check-rig.ts';
import type { Rig } from '../../../rig/rig.ts';
import type { Bytes, Warnings } from '../../model-file.ts';

/**
 * The rig as a binary glTF file, in which joint i is node i. `warnings` tells what glTF could not hold.
 *
 * @example
 * const { bytes } = await writeGlb(model.toRig());
 * const file = new Blob([bytes], { type: 'model/gltf-binary' });
 */
export async function writeGlb(rig: Rig): Promise<{ bytes: Bytes; warnings: string[] }> {
  checkRig(rig);
  const { encodeRig } = await import('./encode-rig.ts');
  const warnings: Warnings = new Set();
  return { bytes: encodeRig(rig, warnings), warnings: [...warnings] };
}
