import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../rig/error.ts';
import { Dialog } from '../controls/dialog.tsx';
import type { ProjectSwitcher } from './project-switcher.ts';
import { DAYS_TO_RESTORE, type Entry } from './store.ts';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const MAY_BE_CLEARED =
  'This browser has refused to keep projects for good. It may clear them when the disk is nearly full, or when you have not been here for some days. Save a file of each one that matters.';

const isDeleted = ({ deletedAt }: Entry): boolean => deletedAt !== undefined;

/** Deleted projects come last. But a row that shows already stays where it is, so that no other comes under the pointer. */
function arrange(entries: readonly Entry[], shown: readonly Entry[] = []): Entry[] {
  const rows = new Map(shown.map(({ id }, row) => [id, row]));
  const rank = (entry: Entry): number => rows.get(entry.id) ?? shown.length + Number(isDeleted(entry));
  return entries.toSorted((a, b) => rank(a) - rank(b));
}

function ProjectsDialog({ switcher }: { readonly switcher: ProjectSwitcher }): JSX.Element {
  const { autosave, store, studio } = switcher;
  const [entries, setEntries] = useState<Entry[]>();
  const [failure, setFailure] = useState<string>();
  /** The project that was open until it was deleted here. */
  const closed = useRef<string | undefined>(undefined);
  // The open project may have been restored, or may fit now that there is room.
  const listAfter = (work?: Promise<void>): Promise<void> =>
    Promise.resolve(work)
      .then(() => autosave.flush())
      .then(() => store.list())
      .then(
        (listed) => setEntries((shown) => arrange(listed, shown)),
        (error) => setFailure(messageOf(error)),
      );
  useEffect(() => void listAfter(), []);

  const remove = async (id: string): Promise<void> => {
    if (id === autosave.id) {
      if (!(await switcher.beginNamed('empty'))) return;
      closed.current = id;
    }
    await store.setDeleted(id, true);
  };
  const restore = async (id: string): Promise<void> => {
    await store.setDeleted(id, false);
    if (id === closed.current) await switcher.reopen(id);
  };
  const deleted = entries?.filter(isDeleted) ?? [];
  const erase = (): void => {
    const names = deleted.map(({ name }) => name).join(', ');
    if (confirm(`Erase for good: ${names}? This cannot be undone.`))
      void listAfter(store.sweep((entry) => deleted.some(({ id }) => id === entry.id)));
  };
  const isOpen = (id: string): boolean => id === autosave.id && autosave.status.value !== 'changed';

  return (
    <Dialog title="Projects" class="projects" onClose={studio.closeDialog}>
      <p class="note">Kept in this browser only. To move or back up a project, save it as a file.</p>
      {autosave.isPersistent.value === false && <p class="caution">{MAY_BE_CLEARED}</p>}
      {failure && <p role="alert">This browser's storage cannot be used: {failure}</p>}
      {entries?.length === 0 && <p>None yet. A project is listed from its first edit on.</p>}
      <ul>
        {entries?.map((entry) => {
          const { id, name, savedAt } = entry;
          const [action, run] = isDeleted(entry)
            ? (['Restore', restore] as const)
            : (['Delete', remove] as const);
          return (
            <li key={id}>
              <button
                type="button"
                class="project"
                disabled={isDeleted(entry)}
                onClick={() => {
                  studio.closeDialog();
                  if (!isOpen(id)) void switcher.reopen(id);
                }}
              >
                {isDeleted(entry) ? <del>{name}</del> : <strong>{name}</strong>}
                <span class="note">
                  {isDeleted(entry) ? 'Deleted' : isOpen(id) ? 'Open now' : WHEN.format(savedAt)}
                </span>
              </button>
              <button
                type="button"
                class="action"
                aria-label={`${action} ${name}`}
                onClick={() => listAfter(run(id))}
              >
                {action}
              </button>
            </li>
          );
        })}
      </ul>
      <footer>
        <span class="note">A deleted project can be restored for {DAYS_TO_RESTORE} days.</span>
        <button type="button" disabled={deleted.length === 0} onClick={erase}>
          Erase deleted projects…
        </button>
      </footer>
    </Dialog>
  );
}

export function showProjects(switcher: ProjectSwitcher): void {
  switcher.studio.dialog.value = <ProjectsDialog switcher={switcher} />;
}
