/** As in shaders/render/webgpu/cluster.wgsl. */
const MOST_VERTICES = 128;
const MOST_TRIANGLES = 192;

/** Triangles that one workgroup draws together. */
export interface Cluster {
  /** Indices into the model's vertices. */
  readonly vertices: number[];
  /** A byte for each corner: its index in `vertices`. */
  readonly triangles: number[];
}

/** Cuts a run of triangles into clusters. Neighbours in the run should share vertices. */
export function clustersOf(indices: Uint32Array): Cluster[] {
  const clusters: Cluster[] = [];
  let places = new Map<number, number>();
  for (let corner = 0; corner < indices.length; corner += 3) {
    const corners = [indices[corner], indices[corner + 1], indices[corner + 2]];
    const added = corners.filter((vertex) => !places.has(vertex)).length;
    if (
      places.size + added > MOST_VERTICES ||
      (clusters.at(-1)?.triangles.length ?? MOST_TRIANGLES) === MOST_TRIANGLES
    ) {
      clusters.push({ vertices: [], triangles: [] });
      places = new Map();
    }
    const { vertices, triangles } = clusters[clusters.length - 1];
    for (const vertex of corners) if (!places.has(vertex)) places.set(vertex, vertices.push(vertex) - 1);
    triangles.push(
      corners.reduce((word, vertex, byte) => word | ((places.get(vertex) ?? 0) << (8 * byte)), 0),
    );
  }
  return clusters;
}

/** The same triangles, with their vertices in rising order of `rank`. */
export function sortVertices({ vertices, triangles }: Cluster, rank: (vertex: number) => number): Cluster {
  const ranks = vertices.map(rank);
  const order = [...vertices.keys()].sort((a, b) => ranks[a] - ranks[b]);
  const places: number[] = [];
  for (const [place, from] of order.entries()) places[from] = place;
  return {
    vertices: order.map((from) => vertices[from]),
    triangles: triangles.map(
      (word) => places[word & 255] | (places[(word >> 8) & 255] << 8) | (places[word >> 16] << 16),
    ),
  };
}
