import { render } from 'preact';
import './theme.css';
import './controls.css';
import { ViewerPage } from './viewer/viewer-page.tsx';

render(<ViewerPage />, document.getElementById('page') as HTMLElement);
