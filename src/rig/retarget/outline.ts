import { createMaterial } from '../material.ts';
import type { Rig } from '../rig.ts';

/** What retargeting reads of its target, which spares copying its pictures and most of its clips to a worker. */
export function outline({ name, joints, parts, clips }: Rig): Rig {
  const material = createMaterial();
  return {
    name,
    joints,
    parts: parts.map(({ joint, skin, mesh: { positions, influences, targets } }) => {
      const mesh = { positions, influences, targets: targets?.map((target) => ({ name: target.name })) };
      return { joint, skin, mesh, material };
    }),
    clips: clips.map((clip, i) => (i === 0 ? clip : { ...clip, tracks: [] })),
  };
}
