import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../rig/error.ts';
import { Dialog } from '../dialog.tsx';
import type { Keeper } from './keeper.ts';
import type { Entry } from './store.ts';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function ProjectsDialog({ keeper }: { readonly keeper: Keeper }): JSX.Element {
  const [entries, setEntries] = useState<Entry[]>();
  const [failure, setFailure] = useState<string>();
  const [doomed, setDoomed] = useState<string>();
  const listAfter = (work: Promise<void>): Promise<void> =>
    work.then(() => keeper.store.list()).then(setEntries, (error) => setFailure(messageOf(error)));
  useEffect(() => void listAfter(keeper.autosave.flush()), []);
  const remove = async (id: string): Promise<void> => {
    if (id === keeper.autosave.id && !(await keeper.beginNamed('empty'))) return;
    await keeper.store.remove(id);
    // Deleting makes room, so work that did not fit gets another try.
    await keeper.autosave.flush();
  };
  const { closeDialog } = keeper.studio;

  return (
    <Dialog title="Projects" class="projects" onClose={closeDialog}>
      <p class="note">Kept in this browser only. To move or back up a project, save it as a file.</p>
      {failure && <p role="alert">This browser's storage cannot be read: {failure}</p>}
      {entries?.length === 0 && <p>None yet. A project is listed from its first edit on.</p>}
      <ul>
        {entries?.map(({ id, name, savedAt }) => (
          <li key={id}>
            <button
              type="button"
              class="project"
              onClick={() => {
                closeDialog();
                if (id !== keeper.autosave.id) void keeper.reopen(id);
              }}
            >
              <strong>{name}</strong>
              <span class="note">{id === keeper.autosave.id ? 'Open now' : WHEN.format(savedAt)}</span>
            </button>
            <button
              type="button"
              class={doomed === id ? 'danger' : undefined}
              aria-label={`Delete ${name}${doomed === id ? ' for good' : ''}`}
              onBlur={() => setDoomed(undefined)}
              onClick={() => (doomed === id ? listAfter(remove(id)) : setDoomed(id))}
            >
              {doomed === id ? 'Delete for good?' : 'Delete'}
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
