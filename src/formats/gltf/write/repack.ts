// Makes one GLB of a glTF file and the files that it links to. Nothing is decoded and no entry changes its index,
// so every extension stays whole, known or not.

import { memoize } from '../../../rig/memoize.ts';
import type { Rig } from '../../../rig/rig.ts';
import { decodeLink } from '../../files/paths.ts';
import type { Bytes, ModelFile, Warnings } from '../../model-file.ts';
import { isDataUri, readUri } from '../buffers/buffers.ts';
import { readContainer } from '../file/container.ts';
import { dig, isObject, omit } from '../file/json.ts';
import { writeAnimations } from './animations.ts';
import { EntryWriter, findMimeType } from './entries.ts';
import { type Draft, GlbBuilder, visitFields } from './glb-builder.ts';
import { placementOf } from './nodes.ts';
import { creditSources } from './sources.ts';

const MESHOPT = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];

/** The bytes behind a URI, or nothing if they cannot be had. */
type Fetch = (uri: unknown) => Promise<Bytes | undefined>;

const listOf = ({ json }: GlbBuilder, list: string): Draft[] => (json[list] ?? []) as Draft[];

function listUris(json: unknown): string[] {
  const uris: string[] = [];
  visitFields(json, (key, value) => {
    if (key === 'uri' && typeof value === 'string' && value) uris.push(value);
  });
  return uris;
}

/** Joins the buffers into the binary chunk. One that has no data only stands in for compressed data, and stays. */
async function embedBuffers(glb: GlbBuilder, binary: Bytes | undefined, fetch: Fetch): Promise<void> {
  const stated = listOf(glb, 'buffers');
  const offsetOf = memoize((bytes: Bytes) => glb.append(bytes));
  const offsets: (number | undefined)[] = [];
  for (const [i, { uri }] of stated.entries()) {
    const bytes = i === 0 && !uri ? binary : await fetch(uri);
    offsets.push(bytes && offsetOf(bytes));
  }

  const [first, ...merged] = stated.filter((_, i) => offsets[i] !== undefined);
  if (merged.some(({ extras }) => extras))
    glb.warnings.add('The extras of all buffers but the first are left out, because a GLB has one buffer.');
  const extensions = omit(Object(first?.extensions), ...MESHOPT);
  const buffers: Draft[] = [
    { ...first, uri: undefined, extensions: Object.keys(extensions).length > 0 ? extensions : undefined },
  ];
  const standInFor = memoize((index: number) => buffers.push(omit(stated[index], 'uri')) - 1);
  const move = (range: Draft): void => {
    const offset = offsets[range.buffer as number];
    range.buffer = offset === undefined ? standInFor(range.buffer as number) : 0;
    if (offset) range.byteOffset = Number(range.byteOffset ?? 0) + offset;
  };
  for (const view of listOf(glb, 'bufferViews')) {
    move(view);
    for (const name of MESHOPT.filter((each) => isObject(dig(view, 'extensions', each)))) {
      move(dig(view, 'extensions', name) as Draft);
      if (view.buffer !== 0) glb.declare('extensionsRequired', name);
    }
  }
  glb.json.buffers = first && buffers;
}

async function embedImages(glb: GlbBuilder, fetch: Fetch): Promise<void> {
  const viewOf = memoize((bytes: Bytes) => glb.view(bytes));
  for (const image of listOf(glb, 'images')) {
    const bytes = await fetch(image.uri);
    const mimeType = bytes && findMimeType(bytes);
    if (mimeType) Object.assign(image, { uri: undefined, mimeType, bufferView: viewOf(bytes) });
  }
}

/** Appends the clips that the rig has gained since it was read, and credits the files that they came from. */
function appendClips({ joints, clips, sources = [] }: Rig, glb: GlbBuilder): void {
  const entries = new EntryWriter(glb);
  const added = clips.slice(listOf(glb, 'animations').length);
  const morphed = joints.map(({ weights }, i) => (weights ? [i] : []));
  const nodes = listOf(glb, 'nodes');
  for (const node of writeAnimations({ joints, clips: added }, morphed, glb, entries)) {
    // A node that is animated may not have a matrix.
    if (nodes[node].matrix) Object.assign(nodes[node], { matrix: undefined }, placementOf(joints[node]));
  }
  creditSources(
    sources.filter(({ motionOnly }) => motionOnly),
    glb,
    entries,
  );
}

/** `rig` is what `readGltf` made of the file, which is thus known to be valid, and may have had clips added. */
export async function repackGltf(file: ModelFile, rig: Rig, warnings: Warnings): Promise<Bytes> {
  const { json, binary } = readContainer(file.bytes);
  const glb = new GlbBuilder(json as Draft, warnings);
  const hasNewClips = rig.clips.length > listOf(glb, 'animations').length;
  // Writing the JSON again would round integers beyond 2^53, and drop chunks of unknown types.
  if (binary && !hasNewClips && listUris(json).length === 0) return file.bytes;

  const fetch: Fetch = memoize(async (uri) =>
    typeof uri === 'string' && uri ? readUri(file, uri, 'a link').catch(() => undefined) : undefined,
  );
  await embedBuffers(glb, binary, fetch);
  await embedImages(glb, fetch);
  appendClips(rig, glb);
  for (const uri of listUris(json).filter((each) => !isDataUri(each))) {
    warnings.add(
      `"${decodeLink(uri)}" is not in the GLB, which still links to it: it is not among the files given, or is no picture that glTF can hold.`,
    );
  }
  return glb.toBytes();
}
