// The worker that draws, on a GPU that tests can spoil.
import './orders.ts';
import '../../../src/worker/render-worker.ts';
