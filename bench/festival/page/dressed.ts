import type { Rig } from '../../../src/index.ts';

/** The villager with no parts but its body and one outfit. */
export function dressed(villager: Rig, outfit: readonly string[]): Rig {
  const worn = ['Body', ...outfit];
  return { ...villager, parts: villager.parts.filter(({ mesh }) => worn.includes(mesh.name ?? '')) };
}
