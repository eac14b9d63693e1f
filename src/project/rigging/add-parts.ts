import { graft } from '../../rig/graft.ts';
import { createMaterial, type Picture } from '../../rig/material.ts';
import { createJoint, type Rig, type Vec3 } from '../../rig/rig.ts';
import { createBox, createCylinder, createQuad, createSphere } from '../../rig/shapes.ts';
import { joinSources } from '../../rig/sources.ts';
import { clipFromRig } from '../from-rig.ts';
import { insertClip } from '../keys/clip-edits.ts';
import { freshName, withoutExtension } from '../names.ts';
import { createPart, type Project, type ProjectClip, type ProjectPart } from '../project.ts';
import { setTexture } from './look-edits.ts';
import { figureSize, restBounds } from './part-bounds.ts';

export const SHAPES = { Box: createBox, Sphere: createSphere, Cylinder: createCylinder };

/** A round number near `size`. */
const round = (size: number): number => Number(size.toPrecision(1));

/** A new root, with the part if one is given. It stands on the floor beside the figure, at a size to suit it. */
export function addJoint(
  project: Project,
  wanted: string,
  part?: Pick<ProjectPart, 'mesh' | 'material' | 'stretch'>,
): Project {
  const { joints, parts } = project;
  const name = freshName(wanted, new Set(joints.map((joint) => joint.name)));
  if (!part) return { ...project, joints: [...joints, createJoint(name, -1)] };
  const size = parts.length > 0 ? round(figureSize(project) / 3) : 1;
  const stretch: Vec3 = [size * part.stretch[0], size * part.stretch[1], size * part.stretch[2]];
  const x = parts.length > 0 ? Number((restBounds(project).max[0] + 0.6 * stretch[0]).toPrecision(3)) : 0;
  return {
    ...project,
    joints: [...joints, createJoint(name, -1, { translation: [x, stretch[1] / 2, 0] })],
    parts: [...parts, { ...createPart({ ...part, joint: joints.length }), stretch }],
  };
}

export function addShape(project: Project, shape: keyof typeof SHAPES): Project {
  const material = createMaterial({ color: [0.82, 0.84, 0.88], specular: [0.3, 0.3, 0.3] });
  return addJoint(project, shape, { mesh: SHAPES[shape](), material, stretch: [1, 1, 1] });
}

/** A cut-out card. `aspect` is the picture's width over its height. */
export function addPicture(project: Project, picture: Picture, aspect: number): Project {
  const material = createMaterial({ unlit: true, alpha: 'mask', twoSided: true });
  const card = { mesh: createQuad(), material, stretch: [aspect, 1, 1] as const };
  return setTexture(addJoint(project, withoutExtension(picture.name), card), [project.parts.length], picture);
}

/** New clips take the place of a lone one that holds nothing. A name that is taken gets a number. */
export function withClips(project: Project, added: readonly ProjectClip[]): Project {
  if (added.length === 0) return project;
  const [first] = project.clips;
  const kept =
    project.clips.length === 1 && first.channels.length === 0 && !first.camera ? [] : project.clips;
  return added.reduce((before, clip) => insertClip(before, before.clips.length, clip), {
    ...project,
    clips: kept,
  });
}

/** Appends a model's joints, parts and clips, in the model's own place. */
export function addModel(project: Project, model: Rig): Project {
  const { joints, parts, clips } = graft(
    { name: '', joints: project.joints, parts: [], clips: [] },
    -1,
    model,
  );
  return withClips(
    {
      ...project,
      joints,
      parts: [...project.parts, ...parts.map(createPart)],
      ...joinSources(project, model),
    },
    clips.map(clipFromRig),
  );
}
