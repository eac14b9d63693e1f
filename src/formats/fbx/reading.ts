import type { Warnings } from '../model-file.ts';
import type { TriangulationCost } from '../polygon.ts';
import type { BlendChannel } from './meshes/blend-shapes.ts';
import type { Node } from './scene/nodes.ts';
import type { FbxObject, Scene } from './scene/scene.ts';
import type { Space } from './scene/space.ts';

/** What the steps of reading one file share. */
export interface Reading {
  readonly scene: Scene;
  readonly space: Space;
  readonly nodes: ReadonlyMap<FbxObject, Node>;
  /** The blend shapes of a node's mesh. */
  readonly blendsOf: (node: Node) => readonly BlendChannel[];
  readonly triangulationCost: TriangulationCost;
  readonly warnings: Warnings;
}
