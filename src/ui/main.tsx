import { render } from 'preact';
import './theme.css';
import './controls/controls.css';
import './page.css';
import { guardDoubleClicks } from './controls/double-clicks.ts';
import { FatalError } from './controls/fatal-error.tsx';
import { finishTypingOnLeaving } from './controls/finish-typing.ts';

const PAGES = {
  studio: async () => (await import('./studio/studio-page.tsx')).StudioPage,
  lab: async () => (await import('./lab/lab-page.tsx')).LabPage,
  manual: async () => (await import('./manual/manual-page.tsx')).ManualPage,
};

guardDoubleClicks();
finishTypingOnLeaving();

const root = document.getElementById('page') as HTMLElement;
const view = new URLSearchParams(location.search).get('view');
const name = view === 'lab' || view === 'manual' ? view : 'studio';
document.title = `Rigstage ${name}`;
PAGES[name]().then(
  (Page) => render(<Page />, root),
  () =>
    render(
      <FatalError
        title={`The ${name} could not be loaded`}
        reason="Check the connection, and reload the page."
      />,
      root,
    ),
);
