import type { Clip, Track } from '../rig/clip.ts';
import { memoize } from '../rig/memoize.ts';
import type { Part, Rig } from '../rig/rig.ts';
import { compileCurve } from './curves/compile-curve.ts';
import type { Channel, Project, ProjectClip, ProjectPart } from './project.ts';
import { placedMesh } from './rigging/placed-mesh.ts';

const compileChannel = memoize(
  ({ curve, ...target }: Channel): Track => ({
    ...target,
    ...compileCurve(curve, target.property === 'rotation'),
  }),
);

const compileTracks = memoize((channels: readonly Channel[]) => channels.map(compileChannel));

const compileClip = memoize(
  ({ name, duration, channels, gltf }: ProjectClip): Clip => ({
    name,
    duration,
    tracks: compileTracks(channels),
    ...(gltf && { gltf }),
  }),
);

const compilePart = memoize((part: ProjectPart): Part => {
  const { joint, material, skin } = part;
  return { joint, mesh: placedMesh(part), material, ...(skin && { skin }) };
});

const compileParts = memoize((parts: readonly ProjectPart[]) => parts.map(compilePart));
const compileClips = memoize((clips: readonly ProjectClip[]) => clips.map(compileClip));

/**
 * The rig that plays a project, with its joints, parts and clips at the same indices. What an edit left alone
 * compiles to the very same objects, which is how `model.update` knows not to send it again.
 */
export const compile = memoize(
  ({ name, joints, parts, clips, sources }: Project): Rig => ({
    name,
    joints,
    parts: compileParts(parts),
    clips: compileClips(clips),
    ...(sources && { sources }),
  }),
);
