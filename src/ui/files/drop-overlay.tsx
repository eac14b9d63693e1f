import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { droppedFiles } from './dropped-files.ts';

interface DropOverlayProps {
  readonly what: string;
  /** Gets at least one file. */
  readonly onFiles: (files: File[]) => void;
}

/** Takes files and folders dropped anywhere on the page, and says so while they hover. */
export function DropOverlay({ what, onFiles }: DropOverlayProps): JSX.Element | null {
  // A drag enters each element before it leaves the last, so it is over the page while this is above 0.
  const [depth, setDepth] = useState(0);

  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      act?: (transfer: DataTransfer) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        act?.(event.dataTransfer);
      };
      addEventListener(type, listener, { signal: listening.signal });
    };
    on('dragenter', () => setDepth((depth) => depth + 1));
    on('dragleave', () => setDepth((depth) => Math.max(depth - 1, 0)));
    on('dragover');
    on('drop', async (transfer) => {
      setDepth(0);
      const files = await droppedFiles(transfer);
      if (files.length > 0) onFiles(files);
    });
    return () => listening.abort();
  }, [onFiles]);

  if (depth === 0) return null;
  return (
    <div class="drop-overlay">
      <strong>Drop to open</strong>
      <p class="note">{what}</p>
    </div>
  );
}
