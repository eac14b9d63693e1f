import { Document, Logger, WebIO } from '@gltf-transform/core';
import type { Rig } from '../../../rig/rig.ts';
import type { Bytes, Warnings } from '../../model-file.ts';
import { writeAnimations } from './animations.ts';
import { MATERIAL_EXTENSIONS } from './materials.ts';
import { attachParts, createNodes, placeInScene } from './nodes.ts';
import { Writing } from './writing.ts';

export async function encodeRig(rig: Rig, warnings: Warnings): Promise<Bytes> {
  const io = new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(MATERIAL_EXTENSIONS);
  const document = new Document();
  document.getRoot().getAsset().generator = 'Rigstage';
  const writing = new Writing(document, warnings);
  const nodes = createNodes(rig, document);
  const morphed = attachParts(rig, nodes, writing);
  placeInScene(rig, document);
  writeAnimations(rig, nodes, morphed, writing);
  return (await io.writeBinary(document)) as Bytes;
}
