import type { Rig } from '../../../rig/rig.ts';
import type { Bytes, Warnings } from '../../model-file.ts';
import { writeAnimations } from './animations.ts';
import { EntryWriter } from './entries.ts';
import { GlbBuilder } from './glb-builder.ts';
import { attachParts, createNodes, gatherRoots } from './nodes.ts';
import { writeSources } from './sources.ts';

export function encodeRig(rig: Rig, warnings: Warnings): Bytes {
  const glb = new GlbBuilder({ asset: { version: '2.0', generator: 'Rigstage' } }, warnings);
  const entries = new EntryWriter(glb);
  const nodes = createNodes(rig, entries);
  const morphed = attachParts(rig, nodes, glb, entries);
  writeAnimations(rig, morphed, glb, entries);
  const scene = writeSources(rig, glb, entries);
  if (nodes.length > 0) {
    glb.json.scene = glb.add('scenes', { name: rig.name, ...scene, nodes: gatherRoots(rig, nodes) });
    glb.json.nodes = nodes;
  }
  return glb.toBytes();
}
