import { RigstageError } from '../../rig/error.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Rig } from '../../rig/rig.ts';
import { stemOf } from '../files/paths.ts';
import type { ModelFile, Warnings } from '../model-file.ts';
import type { Progress } from '../progress.ts';
import { readClips } from './animation/clips.ts';
import { TakeReader } from './animation/takes.ts';
import { readJoints } from './joints.ts';
import { MaterialReader } from './materials/materials.ts';
import { readBlendChannels } from './meshes/blend-shapes.ts';
import { geometryOf, readParts } from './meshes/parts.ts';
import type { Reading } from './reading.ts';
import { type Node, readNodes } from './scene/nodes.ts';
import { type FbxObject, readScene } from './scene/scene.ts';
import { readSpace } from './scene/space.ts';

/** The progress once the scene is known, and once the meshes are built. */
const [SCENE_READ, MESHES_READ] = [0.2, 0.6];

/**
 * Reads a binary or ASCII FBX file of version 7, in metres with Y up. A motion's materials are not read.
 * Errors do not yet name the file, and the rig has yet to pass `checkRig`: `readModel` sees to both.
 */
export async function readFbx(
  file: ModelFile,
  warnings: Warnings,
  progress: Progress,
  isMotion = false,
): Promise<Rig> {
  const scene = readScene(file.bytes);
  await progress.pause(SCENE_READ);
  const takeReader = new TakeReader(scene);
  const takes = takeReader.readAll();
  await progress.pause(SCENE_READ);
  const nodes = readNodes(scene, takes);
  if (nodes.size === 0) {
    throw new RigstageError(
      'invalid-file',
      'it has no meshes and no bones. Select the figure, and export it again.',
    );
  }
  if (takeReader.unplayed.size > 0) {
    warnings.add(
      `The animation of these properties is left out: ${[...takeReader.unplayed].slice(0, 8).join(', ')}.`,
    );
  }

  const blendsIn = memoize((geometry: FbxObject | undefined) =>
    geometry ? readBlendChannels(geometry) : [],
  );
  const blendsOf = memoize((node: Node) => blendsIn(geometryOf(node)));
  const reading: Reading = {
    scene,
    space: readSpace(scene.settings),
    nodes,
    blendsOf,
    triangulationCost: { pairs: 0 },
    warnings,
  };
  const joints = readJoints(reading);
  const materials = isMotion ? undefined : new MaterialReader(file, scene, warnings);
  const parts = await readParts(joints, materials, reading, progress.between(SCENE_READ, MESHES_READ));
  materials?.warnOfLeftOut();
  const clips = await readClips(takes, joints, stemOf(file.name), reading, progress.between(MESHES_READ, 1));
  return { name: file.name, joints, parts, clips };
}
