import { render } from 'preact';
import './theme.css';
import './controls.css';
import './page.css';
import { DeadEnd } from './dead-end.tsx';
import { StudioPage } from './studio/studio-page.tsx';

const page = document.getElementById('page') as HTMLElement;

if (new URLSearchParams(location.search).get('view') === 'lab') {
  document.title = 'Rigstage lab';
  import('./lab/lab-page.tsx').then(
    ({ LabPage }) => render(<LabPage />, page),
    () =>
      render(
        <DeadEnd title="The lab could not be loaded" reason="Check the connection, and reload the page." />,
        page,
      ),
  );
} else render(<StudioPage />, page);
