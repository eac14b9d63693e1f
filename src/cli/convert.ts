import { randomUUID } from 'node:crypto';
import { openAsBlob } from 'node:fs';
import { rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeGlb } from '../formats/gltf/write/write-glb.ts';
import { readModel } from '../formats/read-model.ts';
import type { PoseOptions } from '../formats/read-options.ts';
import { RigstageError } from '../rig/error.ts';
import { fileFault } from './file-fault.ts';
import type { Gathered } from './gather-files.ts';

/** Files are compared by identity, since links and letter case give one file many paths. */
async function checkOutput(output: string, inputs: Iterable<string>): Promise<void> {
  await stat(dirname(output)).catch(fileFault(output, 'written'));
  const existing = await stat(output, { bigint: true }).catch(() => undefined);
  if (!existing) return;
  for (const input of inputs) {
    const { dev, ino } = await stat(input, { bigint: true });
    if (dev === existing.dev && ino === existing.ino)
      throw new RigstageError('invalid-argument', `${output} is one of the inputs. Choose another output.`);
  }
}

/** The file is either as it was, or whole. */
async function replaceFile(path: string, bytes: Uint8Array): Promise<void> {
  const draft = join(dirname(path), `.rigstage-${randomUUID()}`);
  try {
    await writeFile(draft, bytes, { flag: 'wx', flush: true });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

function counted(count: number, thing: string): string {
  return `${count.toLocaleString('en')} ${thing}${count === 1 ? '' : 's'}`;
}

export async function convert(
  inputs: Gathered,
  output: string,
  poses: PoseOptions,
): Promise<{ summary: string; warnings: string[] }> {
  await checkOutput(output, inputs.values());
  const files = await Promise.all(
    [...inputs].map(async ([name, path]) => new File([await openAsBlob(path)], name)),
  );
  const { rig, warnings } = await readModel({ files }, { poses });
  const written = await writeGlb(rig);
  await replaceFile(output, written.bytes).catch(fileFault(output, 'written'));
  const counts = [
    counted(rig.joints.length, 'joint'),
    counted(rig.parts.length, 'part'),
    counted(rig.clips.length, 'clip'),
    counted(written.bytes.length, 'byte'),
  ];
  return { summary: `Wrote ${output}: ${counts.join(', ')}.`, warnings: [...warnings, ...written.warnings] };
}
