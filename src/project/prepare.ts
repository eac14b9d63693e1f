import { nextTask, timeSlicer } from '../rig/threads/time-slice.ts';
import { compile } from './compile.ts';
import { compileCurve } from './curves/compile-curve.ts';
import { checkMeshAhead } from './file/check-project.ts';
import { boundsAtRest, boundsInClip, MEASURED_AT } from './posing/posed-bounds.ts';
import type { Project, ProjectPart } from './project.ts';
import { figureSize, meshBounds } from './rigging/part-bounds.ts';
import { placedMesh } from './rigging/placed-mesh.ts';

/** Works out what an edit that brings this part would otherwise have to, together with all the others. */
export function preparePart(part: ProjectPart): void {
  const placed = placedMesh(part);
  checkMeshAhead(placed);
  for (const mesh of [part.mesh, placed]) meshBounds(mesh);
}

/** Works out, a little at a time, what showing or editing a project with this clip would otherwise need all in one task. */
export async function prepare(project: Project, clip = 0): Promise<void> {
  const { parts, clips } = project;
  const shown = clips[Math.min(clip, clips.length - 1)];
  const pause = timeSlicer();
  for (const { curve, property } of shown.channels) {
    compileCurve(curve, property === 'rotation');
    await pause();
  }
  for (const part of parts) {
    preparePart(part);
    await pause();
  }
  const rig = compile({ ...project, clips: [shown] });
  for (const step of [
    () => boundsAtRest(rig),
    ...MEASURED_AT.map((share) => () => boundsInClip(rig, share)),
  ]) {
    step();
    await pause();
  }
  figureSize(project);
  await nextTask();
}
