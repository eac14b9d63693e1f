import { describe, test } from 'vitest';
import { hasDisplay } from '../../tools/display.ts';
import { findWebKit } from '../../tools/webkit.ts';
import { testStudio } from '../browsers/studio-suite.ts';
import { measureInLab, pictureOf, shows, visit } from '../browsers/tab.ts';
import { eventually } from '../pages/browser-page.ts';
import { testPackage } from './package-suite.ts';
import { useWebKit } from './webkit-tab.ts';

const path = findWebKit();

/** Runs in the page. The thread of the example's stage, once that has drawn a figure. */
async function drawingThread() {
  const shown = window.stage ?? document.querySelector('rig-stage')?.stage;
  return (await shown?.stats())?.triangles > 0 && shown.thread;
}

async function expectExample(tab, name, thread) {
  await visit(tab, `examples/${name}/?count=4`);
  await eventually(() => tab.evaluate(drawingThread)).toBe(thread);
  // A blank view has one colour, and a lit or textured figure has hundreds.
  const countColors = ({ data }) => new Set(new Uint32Array(new Uint8Array(data).buffer)).size;
  await eventually(() => pictureOf(tab, '#view, rig-stage').then(countColors)).toBeGreaterThan(500);
}

if (!path || !hasDisplay()) {
  const remedy = path
    ? 'it needs a display, or Xvfb'
    : "install WebKitGTK's WebKitWebDriver, or set RIGSTAGE_WEBKIT to its path";
  console.warn(`Skipped the tests in WebKit: ${remedy}.`);
  test.skip('the tests in WebKit', () => {});
} else {
  describe('with no WebGL2 in workers, as WebKitGTK comes', () => {
    const tab = useWebKit(path);
    describe('the package', () => testPackage(tab));
    test.each(['crowd', 'element', 'festival', 'flappy', 'photo', 'teapot'])(
      'the %s example shows its scene',
      (name) => expectExample(tab, name, 'page'),
    );
    test('an example says why its stage cannot start', async () => {
      await visit(tab, 'examples/teapot/?backend=webgpu');
      await shows(tab, 'WebGPU could not start');
    });
    testStudio(tab, 'webgl2', 'WebM');
    test('the lab times WebGL2 alone', () => measureInLab(tab, 'Start timing', 'timed up to 1 robot'));
  });

  // With this feature on, WebKitGTK can fail to start a second page's stage, so one page is all that can be tested.
  describe('with WebGL2 in workers, as in Safari', () => {
    const tab = useWebKit(path, ['AllowWebGLInWorkers']);
    test('the photo example shows its texture', () => expectExample(tab, 'photo', 'worker'));
  });
}
