// The worker that owns the canvas and the frame loop.

import { exposeCalls } from './expose.ts';
import { Engine } from './host.ts';

exposeCalls(new Engine());
