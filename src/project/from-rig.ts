import { type Clip, type Keys, valueSize } from '../rig/clip.ts';
import type { Rig } from '../rig/rig.ts';
import { type Curve, HANDLES, LINEAR, STEP } from './curves/curve.ts';
import { withoutExtension } from './names.ts';
import { createClip, createPart, createProject, type Project, type ProjectClip } from './project.ts';

function curveFromKeys(keys: Keys): Curve {
  const { interpolation, times } = keys;
  const ease = { step: STEP, linear: LINEAR, cubic: HANDLES }[interpolation];
  const eases = new Uint8Array(times.length).fill(ease);
  if (interpolation !== 'cubic') return { times, values: keys.values, eases };
  const size = valueSize(keys);
  const values = new Float32Array(size * times.length);
  const slopes = new Float32Array(2 * values.length);
  for (let key = 0; key < times.length; key++) {
    for (let i = 0; i < size; i++) {
      slopes[2 * key * size + i] = keys.values[3 * key * size + i];
      values[key * size + i] = keys.values[(3 * key + 1) * size + i];
      slopes[(2 * key + 1) * size + i] = keys.values[(3 * key + 2) * size + i];
    }
  }
  return { times, values, eases, slopes };
}

/** An editable clip that compiles back to the same numbers. */
export function clipFromRig({ name, duration, tracks, gltf }: Clip): ProjectClip {
  const channels = tracks.map(({ interpolation, times, values, ...target }) => ({
    ...target,
    curve: curveFromKeys({ interpolation, times, values }),
  }));
  return createClip(name, { duration, channels, ease: 'linear', ...(gltf && { gltf }) });
}

export function projectFromRig({ name, joints, parts, clips, sources }: Rig): Project {
  return createProject({
    name: withoutExtension(name) || 'Untitled',
    joints,
    parts: parts.map(createPart),
    ...(clips.length > 0 && { clips: clips.map(clipFromRig) }),
    ...(sources && { sources }),
  });
}
