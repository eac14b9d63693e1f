import { endOf } from '../curves/curve.ts';
import { freshName } from '../names.ts';
import { type Range, SHORTEST_RANGE } from '../playback/playback.ts';
import type { Project, ProjectClip } from '../project.ts';
import { curveOf, lanesOf } from './lanes.ts';

/** In seconds. Beyond it, 32-bit times no longer tell frames apart. */
export const LONGEST_CLIP = 100_000;

/** Puts a clip at `index`, under a name that no other has. */
export function insertClip(project: Project, index: number, clip: ProjectClip): Project {
  const name = freshName(clip.name, new Set(project.clips.map((other) => other.name)));
  return { ...project, clips: project.clips.toSpliced(index, 0, { ...clip, name }) };
}

/** A name that another clip has gets a number. */
export function renameClip(project: Project, index: number, name: string): Project {
  const clip = project.clips[index];
  if (name === clip.name) return project;
  return insertClip({ ...project, clips: project.clips.toSpliced(index, 1) }, index, { ...clip, name });
}

export const isPlayable = ([start, end]: Range): boolean => end - start >= SHORTEST_RANGE;

/** Never shorter than its keys. A loop range is cut to fit. */
export function setLength(clip: ProjectClip, seconds: number): ProjectClip {
  const duration = lanesOf(clip).reduce((last, lane) => Math.max(last, endOf(curveOf(clip, lane))), seconds);
  if (duration === clip.duration) return clip;
  const loop: Range | undefined = clip.loop && [clip.loop[0], Math.min(clip.loop[1], duration)];
  return setLoop({ ...clip, duration }, loop && isPlayable(loop) ? loop : undefined);
}

/** No range, or the whole clip, removes the loop. A range that ends before it begins changes nothing. */
export function setLoop(clip: ProjectClip, range: Range | undefined): ProjectClip {
  const { loop, ...rest } = clip;
  const [start, end] = range ?? [0, clip.duration];
  if (start === 0 && Math.abs(end - clip.duration) < 1e-4) return loop ? rest : clip;
  if (!isPlayable([start, end])) return clip;
  return loop?.[0] === start && loop[1] === end ? clip : { ...rest, loop: [start, end] };
}
