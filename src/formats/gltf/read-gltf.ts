import { ArrayChecker } from '../../rig/check/check-arrays.ts';
import type { Rig } from '../../rig/rig.ts';
import type { ModelFile } from '../model-file.ts';
import type { Progress } from '../progress.ts';
import { Accessors } from './buffers/accessors.ts';
import { readViews } from './buffers/buffers.ts';
import type { DracoReader } from './buffers/draco.ts';
import { readClips } from './clips.ts';
import { type Container, readContainer } from './file/container.ts';
import { checkExtensions, neededDraco } from './file/extensions.ts';
import type { JsonObject } from './file/json.ts';
import { checkJson, type Gltf } from './file/schema.ts';
import { chargeAccessors, enforceStatedLimits } from './file/stated-sizes.ts';
import { readJoints } from './joints.ts';
import { PictureReader } from './materials/pictures.ts';
import { chooseScene, readParts } from './meshes/parts.ts';
import { PassthroughCollector } from './passthrough/collector.ts';
import type { Reading } from './reading.ts';

type Options = Pick<Reading, 'warnings' | 'arrays' | 'progress' | 'isMotion'>;

/** The least advance that is worth a report, which may be a message to another thread. */
const PROGRESS_STEP = 0.02;

async function loadDraco(gltf: Gltf): Promise<DracoReader | undefined> {
  if (!gltf.meshes.some(({ primitives }) => primitives.some((one) => neededDraco(one, gltf))))
    return undefined;
  return (await import('./buffers/draco.ts')).DracoReader.create();
}

/** Returns a function to be told of each piece of `total` that is done. */
function trackProgress(total: number, progress: Progress): (amount: number) => void {
  let [done, told] = [0, 0];
  return (amount) => {
    done += amount;
    const fraction = Math.min(done / total, 1);
    if (!(fraction >= told + PROGRESS_STEP)) return;
    told = fraction;
    progress.report(fraction);
  };
}

async function readChecked(
  file: ModelFile,
  { json, binary }: Container,
  gltf: Gltf,
  options: Options,
): Promise<Rig> {
  const { warnings, arrays, progress } = options;
  enforceStatedLimits(gltf);

  const [{ views, budget }, draco] = await Promise.all([readViews(gltf, file, binary), loadDraco(gltf)]);
  const advance = trackProgress(chargeAccessors(gltf, budget), progress);
  const accessors = new Accessors(gltf, views, arrays, advance);
  const pictures = new PictureReader(file, gltf, views, budget);
  const passthrough = new PassthroughCollector(json as JsonObject, pictures, budget);
  const reading: Reading = { gltf, views, accessors, budget, pictures, passthrough, draco, ...options };

  const extensions = [...gltf.extensionsUsed, ...Object.keys(Object(gltf.extensions))];
  const vrm = extensions.some((name) => name.startsWith('VRM')) ? await import('./vrm.ts') : undefined;
  const joints = readJoints(reading, vrm?.readVrm(gltf, warnings));
  const parts = await readParts(joints, reading);
  // These are made of numbers that the schema has checked, or that were clamped.
  arrays.pass('joints', joints);
  for (const { material } of parts) arrays.pass('material', material);
  const clips = await readClips(joints, reading);
  const source = await passthrough.finish(file.name, chooseScene(gltf));
  return { name: file.name, joints, parts, clips, ...(source && { sources: [source] }) };
}

/**
 * Errors do not yet name the file, and the rig has yet to pass `checkRig`: `readModel` does both. `arrays` learns which
 * arrays are valid, and is to be given to `checkRig`.
 */
export async function readGltf(file: ModelFile, options: Options): Promise<Rig> {
  const container = readContainer(file.bytes);
  await options.progress.pause(0);
  const gltf = checkJson(container.json);
  checkExtensions(gltf, options.warnings);
  return readChecked(file, container, gltf, options);
}

/**
 * The same for a file that is to be copied, not drawn: the rig shows that it is valid, and takes the added clips. So no
 * extension is refused, nothing is warned of, and instances are not made.
 */
export async function readGltfToCopy(file: ModelFile, progress: Progress): Promise<Rig> {
  const container = readContainer(file.bytes);
  const gltf = checkJson(container.json);
  const nodes = gltf.nodes.map((node) => ({ ...node, extensions: undefined }));
  return readChecked(
    file,
    container,
    { ...gltf, nodes },
    { warnings: new Set(), arrays: new ArrayChecker(), progress },
  );
}
