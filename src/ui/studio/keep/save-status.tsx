import type { JSX } from 'preact';
import type { Keeper } from './keeper.ts';
import { MAY_BE_CLEARED, showProjects } from './projects-dialog.tsx';
import './keep.css';

const WORDS = { untouched: '', saving: 'Saving…', saved: 'Saved' };

/** Says whether the browser holds what shows and, if it does not, offers the remedy. */
export function SaveStatus({ keeper }: { readonly keeper: Keeper }): JSX.Element {
  const { autosave } = keeper;
  const status = autosave.status.value;
  if (status === 'failed' || status === 'changed' || status === 'deleted') {
    const [text, run] = {
      failed: ['Not saved: download', () => autosave.download()] as const,
      changed: ['Changed in another tab: update', () => keeper.reopen(autosave.id)] as const,
      deleted: ['Deleted: restore', () => autosave.restore()] as const,
    }[status];
    return (
      <button type="button" class="save-remedy danger" onClick={run}>
        {text}
      </button>
    );
  }
  return (
    <>
      <span class="save-status note" title="Kept in this browser as you work">
        {WORDS[status]}
      </span>
      {autosave.isPersistent.value === false && status !== 'untouched' && (
        <button type="button" class="save-remedy" title={MAY_BE_CLEARED} onClick={() => showProjects(keeper)}>
          Browser may clear it
        </button>
      )}
    </>
  );
}
