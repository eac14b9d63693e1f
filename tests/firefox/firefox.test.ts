import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { hasDisplay } from '../../tools/display.ts';
import { findFirefox, WEBGPU_PREFERENCES } from '../../tools/firefox.ts';
import { isRootOnDebian } from '../../tools/system-programs.ts';
import { testStudio } from '../browsers/studio-suite.ts';
import { measureInLab, shows, visit } from '../browsers/tab.ts';
import { slow } from '../slow.ts';
import { useFirefox } from './firefox-tab.ts';
import { keepCommands } from './keep-commands.ts';
import { testLibrary } from './library-suite.ts';

const path = findFirefox();
/** Only on Linux does Firefox come without WebGPU. */
const WITHOUT_WEBGPU = process.platform === 'linux' ? {} : { 'dom.webgpu.enabled': false };

if (!path || !hasDisplay()) {
  const remedy = path ? 'it needs a display, or Xvfb' : 'install it, or set RIGSTAGE_FIREFOX to its path';
  console.warn(`Skipped the tests in Firefox: ${remedy}.`);
  test.skip('the tests in Firefox', () => {});
} else {
  describe('without WebGPU', () => {
    const tab = useFirefox(path, WITHOUT_WEBGPU);
    testStudio(tab, 'webgl2', 'WebM');
    test('the studio says why it uses WebGL2', async () => {
      await shows(tab, 'Using WebGL2');
      expect(await tab.page.evaluate(() => stage.fallbackReason)).toContain('this browser does not have it');
      await shows(tab, 'this browser does not have it');
    });
    test('the lab times WebGL2 alone', slow(), () =>
      measureInLab(tab, 'Start timing', 'timed up to 1 robot'),
    );
  });

  describe('with WebGPU', () => {
    const tab = useFirefox(path, WEBGPU_PREFERENCES);
    let lacksAdapter = false;
    beforeAll(async () => {
      await tab.page.evaluateOnNewDocument(keepCommands);
      await visit(tab, 'tests/firefox/library.html');
      // Where the tests installed the driver themselves, a missing adapter is a failure.
      lacksAdapter =
        !isRootOnDebian() &&
        !(await tab.page.evaluate(async () => !!(await navigator.gpu?.requestAdapter())));
      if (lacksAdapter) console.warn('Skipped WebGPU in Firefox: it has no adapter on this machine.');
    });
    beforeEach(({ skip }) => skip(lacksAdapter));

    describe('the library', () => testLibrary(tab));
    describe('the studio', slow(), () => testStudio(tab, 'webgpu', 'MP4'));
    test('the lab compares the back ends', () =>
      measureInLab(tab, 'Start the comparison', /as fast with 1 robot/));
  });
}
