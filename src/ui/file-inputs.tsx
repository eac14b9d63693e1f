import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './icon.tsx';

interface FileProps {
  /** Gets at least one file. */
  readonly onFiles: (files: File[]) => void;
}

export function OpenButton({ onFiles }: FileProps): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const take = (input: HTMLInputElement): void => {
    if (input.files?.length) onFiles([...input.files]);
    // Otherwise choosing the same file again, once it is mended, would be no change.
    input.value = '';
  };
  return (
    <>
      <button type="button" onClick={() => picker.current?.click()}>
        <Icon name="open" />
        Open a model…
      </button>
      <input ref={picker} type="file" multiple hidden onChange={(event) => take(event.currentTarget)} />
    </>
  );
}

/** Takes files dropped anywhere on the page, and says so while they hover. */
export function DropOverlay({ onFiles }: FileProps): JSX.Element | null {
  // A drag enters each element before it leaves the last, so it is over the page while this is above 0.
  const [depth, setDepth] = useState(0);

  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      act?: (files: File[]) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        act?.([...event.dataTransfer.files]);
      };
      addEventListener(type, listener, { signal: listening.signal });
    };
    on('dragenter', () => setDepth((depth) => depth + 1));
    on('dragleave', () => setDepth((depth) => Math.max(depth - 1, 0)));
    on('dragover');
    on('drop', (files) => {
      setDepth(0);
      if (files.length > 0) onFiles(files);
    });
    return () => listening.abort();
  }, [onFiles]);

  if (depth === 0) return null;
  return (
    <div class="drop-overlay">
      <strong>Drop to open</strong>
      <p class="note">A .glb file, or a .gltf file with its buffers and pictures</p>
    </div>
  );
}
