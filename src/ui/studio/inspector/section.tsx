import type { ComponentChildren, JSX } from 'preact';
import type { Project } from '../../../project/project.ts';
import { figureSize } from '../../../project/rigging/part-bounds.ts';
import { memoize } from '../../../rig/memoize.ts';
import type { Studio } from '../studio.ts';

export interface StudioProps {
  readonly studio: Studio;
}

export interface JointProps extends StudioProps {
  readonly joint: number;
}

const steps = memoize((_: Project['parts']): { step?: number } => ({}));

/** A power of ten near a hundredth of the figure. It is measured again only when the parts change. */
export function lengthStep(project: Project): number {
  const known = steps(project.parts);
  known.step ??= 10 ** Math.round(Math.log10(figureSize(project) / 100));
  return known.step;
}

export function Section({
  title,
  children,
}: {
  readonly title: string;
  readonly children: ComponentChildren;
}): JSX.Element {
  return (
    <details class="inspector-section" open>
      <summary class="caption">{title}</summary>
      <div>{children}</div>
    </details>
  );
}
