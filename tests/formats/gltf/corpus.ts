import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const corpus = process.env.RIGSTAGE_CORPUS;
export const paths = corpus ? readdirSync(corpus, { recursive: true }).sort() : [];
export const corpusModels = paths.filter((path) => /\.(gltf|glb|vrm)$/i.test(path));

/** The bytes of a model of the corpus, and of the buffers and pictures beside it, by path. */
export function withNeighbours(model) {
  const neighbours = paths.filter(
    (path) => path.startsWith(dirname(model)) && /\.(bin|png|jpe?g|webp)$/i.test(path),
  );
  return Object.fromEntries([...neighbours, model].map((path) => [path, readFileSync(join(corpus, path))]));
}
