// The worker that owns the canvas and the frame loop.
import { Engine } from './engine.ts';
import { exposeCalls } from './expose.ts';

exposeCalls(new Engine());
