import { randomUUID } from 'node:crypto';
import { chmod, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { convertModel } from '../formats/convert-model.ts';
import { describeFigure } from '../formats/files/figures.ts';
import { kindOf } from '../formats/files/file-kinds.ts';
import { RigstageError } from '../rig/error.ts';
import type { Command } from './arguments.ts';
import { fileFault } from './file-fault.ts';
import type { Gathered } from './gather-files.ts';
import { isFile } from './list-folder.ts';
import { surveyNamed } from './named-files.ts';
import { openFile } from './open-file.ts';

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

/** The file is either as it was, or whole. It keeps its permissions, and a link to it stays a link. */
async function replaceFile(output: string, bytes: Uint8Array): Promise<void> {
  const path = await realpath(output).catch(() => output);
  const mode = (await stat(path).catch(() => undefined))?.mode;
  const draft = join(dirname(path), `.rigstage-${randomUUID()}`);
  try {
    await writeFile(draft, bytes, { flag: 'wx', flush: true, mode });
    if (mode !== undefined) await chmod(draft, mode);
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
  { inputs: named, output, figure, poses }: Extract<Command, { name: 'convert' }>,
): Promise<{ summary: string; warnings: string[] }> {
  for (const path of named) {
    if ((await isFile(path)) && (await kindOf(await openFile(path, path))) === 'projects')
      throw new RigstageError(
        'invalid-file',
        `${path} is a studio project. Open it in the studio, and export it there.`,
      );
  }
  await checkOutput(output, inputs.values());
  const files = await Promise.all([...inputs].map(([name, path]) => openFile(path, name)));
  const { hasPoses, unread } = await surveyNamed(named);
  // With `poses`, bad pose text is an error, which some table that lies in a folder should not be.
  const wantsPoses = hasPoses || Object.values(poses).some(Boolean);
  const { rig, bytes, warnings, figures } = await convertModel(
    { files },
    { figure, ...(wantsPoses && { poses }) },
  );
  for (const path of unread) {
    warnings.push(
      `${path} is left out: it is no model, motion, or pose text in a .txt, .csv, .tsv or .dat file.`,
    );
  }
  await replaceFile(output, bytes).catch(fileFault(output, 'written'));
  const counts = [
    counted(rig.joints.length, 'joint'),
    counted(rig.parts.length, 'part'),
    counted(rig.clips.length, 'clip'),
    counted(bytes.length, 'byte'),
  ];
  if (figures && figure === undefined) {
    const choices = figures.map((each) => `"${each.name}" (${describeFigure(each)})`);
    warnings.push(
      `The first of these figures was taken. Choose another with --figure: ${choices.join(', ')}.`,
    );
  }
  return { summary: `Wrote ${output}: ${counts.join(', ')}.`, warnings };
}
