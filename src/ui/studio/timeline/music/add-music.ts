import { baseName } from '../../../../formats/files/paths.ts';
import type { Studio } from '../../studio.ts';
import { decodeMusic } from './decode-music.ts';

/** Makes a file the project's music, with the start and volume of any that it replaces. One that cannot be decoded becomes a notice. */
export async function addMusic(studio: Studio, given: File): Promise<void> {
  const name = baseName(given.name);
  const opened = studio.opened.peek();
  await studio.notices.run({ busy: `Opening ${name}…`, failed: `Could not open ${name}` }, async (signal) => {
    const file = { name, bytes: new Uint8Array(await given.arrayBuffer()) };
    await decodeMusic(file);
    if (signal.aborted) return;
    const add = (): void =>
      studio.edit('add music', (project) => ({
        ...project,
        music: { start: 0, volume: 1, ...project.music, file },
      }));
    if (studio.opened.peek() === opened) return add();
    studio.notices.show({
      kind: 'warning',
      title: `${name} was not added`,
      lines: ['Another project opened while it was being read.'],
      action: { name: 'Add it to this project', run: add },
    });
  });
}
