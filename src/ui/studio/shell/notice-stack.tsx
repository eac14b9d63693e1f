import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Notice } from '../../controls/notice.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { groupLines } from '../state/group-lines.ts';
import type { Notices, StudioNotice } from '../state/notices.ts';

export function JobStack({ notices }: { readonly notices: Notices }): JSX.Element {
  return (
    <div class="job-stack">
      {notices.jobs.value.map(({ title, progress, detail, cancel }) => (
        <div key={cancel} class="job floating" role="status">
          <div>
            {title}
            {detail && (
              <p class="note" aria-live="off">
                {detail}
              </p>
            )}
          </div>
          {progress === undefined ? (
            <progress aria-label={title} />
          ) : (
            <progress aria-label={title} value={progress} />
          )}
          <button type="button" onClick={cancel}>
            Cancel
          </button>
        </div>
      ))}
    </div>
  );
}

interface GroupedNoticeProps {
  readonly notice: StudioNotice;
  readonly onDismiss: () => void;
}

/** The kinds of line that a notice shows in place. */
const KINDS_IN_SIGHT = 3;

/** Shows the first line of each of the first kinds. A dialog has them all. */
function GroupedNotice({ notice, onDismiss }: GroupedNoticeProps): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const groups = useMemo(() => groupLines(notice.lines), [notice.lines]);
  const lines = groups
    .slice(0, KINDS_IN_SIGHT)
    .flatMap((group) => (group.length > 2 ? `${group[0]} (And ${group.length - 1} more like it.)` : group));
  const count = groups.flat().length;
  const { action } = notice;
  return (
    <>
      <Notice message={{ ...notice, lines }} onDismiss={onDismiss}>
        {count > lines.length && (
          <button type="button" onClick={() => setShowsAll(true)}>
            Show all {count}
          </button>
        )}
        {action && (
          <button
            type="button"
            onClick={() => {
              onDismiss();
              action.run();
            }}
          >
            {action.name}
          </button>
        )}
      </Notice>
      {showsAll && (
        <Dialog title={notice.title} class="all-warnings" onClose={() => setShowsAll(false)}>
          <div class="kinds">
            {groups.map(([first, ...rest]) => (
              <section key={first}>
                <p>{first}</p>
                {rest.length > 0 && (
                  <details>
                    <summary>{rest.length} more like it</summary>
                    <p class="note">{rest.join('\n')}</p>
                  </details>
                )}
              </section>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Stands under the inspector, where it hides nothing of the work. The newest is at the top, so its title shows. */
export function NoticeStack({ notices }: { readonly notices: Notices }): JSX.Element {
  return (
    <div class="notice-stack">
      {notices.list.value.toReversed().map((notice) => (
        <GroupedNotice key={notice.title} notice={notice} onDismiss={() => notices.dismiss(notice.title)} />
      ))}
    </div>
  );
}
