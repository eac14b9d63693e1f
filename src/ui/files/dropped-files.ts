import { comparePaths } from '../../formats/files/paths.ts';

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // A reader gives a hundred or so at a time.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}

/** Hidden entries, such as a repository's own folder, are passed over; so is what cannot be read. */
async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith('.')) return [];
  if (entry.isDirectory) {
    const entries = await entriesIn(entry as FileSystemDirectoryEntry).catch(() => []);
    return (await Promise.all(entries.map(filesIn))).flat().sort((a, b) => comparePaths(a.name, b.name));
  }
  return new Promise((resolve) =>
    (entry as FileSystemFileEntry).file(
      (file) => resolve([new File([file], entry.fullPath.slice(1), { type: file.type })]),
      () => resolve([]),
    ),
  );
}

/** The files of a drop. Those within folders are named by their paths. Call it while the event lasts. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}
