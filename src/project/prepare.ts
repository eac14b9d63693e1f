import { compile } from './compile.ts';
import { compileCurve } from './compile-curve.ts';
import { figureSize, meshBounds } from './part-bounds.ts';
import { placedMesh } from './placed-mesh.ts';
import { boundsAtRest } from './posed-bounds.ts';
import type { Project } from './project.ts';
import { takeTurns } from './take-turns.ts';

/** Works out, a little at a time, what showing a project with this clip would otherwise need all in one task. */
export async function prepare(project: Project, clip = 0): Promise<void> {
  const { parts, clips } = project;
  const pause = takeTurns();
  for (const { curve, property } of clips[clip]?.channels ?? []) {
    compileCurve(curve, property === 'rotation');
    await pause();
  }
  for (const part of parts) {
    placedMesh(part);
    meshBounds(part.mesh);
    await pause();
  }
  boundsAtRest(compile({ ...project, clips: clips.slice(clip, clip + 1) }));
  figureSize(project);
  await pause();
}
