import { comparePaths } from '../../formats/files/paths.ts';

interface Choice {
  /** As the attribute of a file input. */
  readonly accept?: string;
  readonly multiple?: boolean;
  readonly folder?: boolean;
}

/** Shows the system's file picker. Returns no files if the user cancels. */
export function chooseFiles({ accept = '', multiple = false, folder = false }: Choice = {}): Promise<File[]> {
  const input = document.createElement('input');
  Object.assign(input, { type: 'file', accept, multiple, webkitdirectory: folder });
  return new Promise((resolve) => {
    // A folder's files come in the disk's order. Other files have no path, and stay as they were chosen.
    input.onchange = input.oncancel = () =>
      resolve(
        [...(input.files ?? [])].sort((a, b) => comparePaths(a.webkitRelativePath, b.webkitRelativePath)),
      );
    input.click();
  });
}
