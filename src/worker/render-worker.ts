// The worker that owns the canvas and the frame loop.
import { exposeCalls } from './expose.ts';
import { Host } from './host.ts';

exposeCalls(new Host((notice) => self.postMessage(notice)));
