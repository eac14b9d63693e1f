import { describe, test } from 'vitest';
import { hasDisplay } from '../../tools/display.ts';
import { findWebKit } from '../../tools/webkit.ts';
import { testStudio } from '../browsers/studio-suite.ts';
import { measureInLab, pictureOf, visit } from '../browsers/tab.ts';
import { eventually } from '../pages/browser-page.ts';
import { testPackage } from './package-suite.ts';
import { useWebKit } from './webkit-tab.ts';

const path = findWebKit();

if (!path || !hasDisplay()) {
  const remedy = path
    ? 'it needs a display, or Xvfb'
    : "install WebKitGTK's WebKitWebDriver, or set RIGSTAGE_WEBKIT to its path";
  console.warn(`Skipped the tests in WebKit: ${remedy}.`);
  test.skip('the tests in WebKit', () => {});
} else {
  const tab = useWebKit(path);
  describe('the package', () => testPackage(tab));

  test.each(['crowd', 'element', 'flappy', 'photo', 'teapot'])(
    'the %s example shows its scene',
    async (name) => {
      await visit(tab, `examples/${name}/?count=4`);
      const triangles = async () =>
        (await (window.stage ?? document.querySelector('rig-stage')?.stage)?.stats())?.triangles ?? 0;
      await eventually(() => tab.evaluate(triangles)).toBeGreaterThan(0);
      // A blank view has one colour, and a lit or textured figure has hundreds.
      const countColors = ({ data }) => new Set(new Uint32Array(new Uint8Array(data).buffer)).size;
      await eventually(() => pictureOf(tab, '#view, rig-stage').then(countColors)).toBeGreaterThan(500);
    },
  );

  testStudio(tab, 'webgl2', 'WebM');
  test('the lab times WebGL2 alone', () => measureInLab(tab, 'Start timing', 'timed up to 1 robot'));
}
