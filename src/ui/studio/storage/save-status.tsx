import type { JSX } from 'preact';
import type { ProjectSwitcher } from './project-switcher.ts';
import { MAY_BE_CLEARED, showProjects } from './projects-dialog.tsx';
import './storage.css';

const WORDS = { untouched: '', saving: 'Saving…', saved: 'Saved' };

const REMEDIES = {
  failed: {
    text: 'Not saved: download',
    title: 'This browser cannot keep your work. Save it as a file',
    run: ({ autosave }: ProjectSwitcher) => autosave.download(),
  },
  changed: {
    text: 'Outdated: update',
    title: 'Another tab has changed this project. Open it as it is now. An edit here would go into a copy',
    run: (switcher: ProjectSwitcher) => switcher.reopen(switcher.autosave.id),
  },
  deleted: {
    text: 'Deleted: restore',
    title: 'This project has been deleted. Bring it back. An edit here would go into a copy',
    run: ({ autosave }: ProjectSwitcher) => autosave.restore(),
  },
};

/** Says whether the browser holds what shows and, if it does not, offers the remedy. */
export function SaveStatus({ switcher }: { readonly switcher: ProjectSwitcher }): JSX.Element {
  const status = switcher.autosave.status.value;
  if (status === 'untouched' || status === 'saving' || status === 'saved') {
    return (
      <span class="save-status note" title="Kept in this browser as you work">
        {WORDS[status]}
      </span>
    );
  }
  const { text, title, run } = REMEDIES[status];
  return (
    <button type="button" class="danger" title={title} onClick={() => run(switcher)}>
      {text}
    </button>
  );
}

/** Stands for as long as the browser refuses persistent storage, and interrupts nothing. */
export function StorageWarning({ switcher }: { readonly switcher: ProjectSwitcher }): JSX.Element | null {
  if (switcher.autosave.isPersistent.value !== false) return null;
  return (
    <button
      type="button"
      class="storage-warning"
      title={MAY_BE_CLEARED}
      onClick={() => showProjects(switcher)}
    >
      <span>This browser may clear your projects</span>
    </button>
  );
}
