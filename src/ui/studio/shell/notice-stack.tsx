import type { JSX } from 'preact';
import { Notice } from '../../controls/notice.tsx';
import type { Notices } from '../state/notices.ts';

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

/** Stands under the inspector, where it hides nothing of the work. */
export function NoticeStack({ notices }: { readonly notices: Notices }): JSX.Element {
  return (
    <div class="notice-stack">
      {notices.list.value.toReversed().map((notice) => (
        <Notice key={notice.title} message={notice} onDismiss={() => notices.dismiss(notice.title)}>
          {notice.action && (
            <button
              type="button"
              onClick={() => {
                notices.dismiss(notice.title);
                notice.action?.run();
              }}
            >
              {notice.action.name}
            </button>
          )}
        </Notice>
      ))}
    </div>
  );
}
