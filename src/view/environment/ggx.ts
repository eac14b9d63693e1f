// The GGX distribution of microfacets. `alpha` is the square of the roughness.

/** The density of facets at an angle to the normal, given by its squared cosine. */
export function facetDensity(cosineSquared: number, alpha: number): number {
  const spread = cosineSquared * (alpha * alpha - 1) + 1;
  return (alpha * alpha) / (Math.PI * spread * spread);
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Unit normals of facets about +Z, spread evenly by their projected area. */
export function sampleFacets(count: number, alpha: number): [x: number, y: number, z: number][] {
  return Array.from({ length: count }, (_, index) => {
    const share = (index + 0.5) / count;
    const cosine = Math.sqrt((1 - share) / (1 + (alpha * alpha - 1) * share));
    const sine = Math.sqrt(1 - cosine * cosine);
    return [sine * Math.cos(GOLDEN_ANGLE * index), sine * Math.sin(GOLDEN_ANGLE * index), cosine];
  });
}
