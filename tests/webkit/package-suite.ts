import { beforeAll, expect, test } from 'vitest';
import { expectStripes, stripedDancer } from '../browsers/striped-dancer.ts';
import { pictureOf, type Tab } from '../browsers/tab.ts';
import { eventually } from '../pages/browser-page.ts';
import { installPackage, SERVERS } from '../pages/packed-app.ts';

const dancer = Buffer.from((await stripedDancer()).glb).toString('base64');

/** Runs in the page. Puts three dancers in a row, in place of the five-line program's crowd. */
async function showDancers(base64) {
  document.querySelector('#view').style.cssText = 'width: 300px; height: 180px';
  crowd.remove();
  const model = await stage.load(new File([Uint8Array.fromBase64(base64)], 'dancer.glb'));
  await stage.addCrowd(model, { count: 3, positions: [-1, 0, 0, 0, 0, 0, 1, 0, 0] });
  stage.setCamera({ projection: 'orthographic', eye: [0, 0.9, 5], target: [0, 0.9, 0], height: 2 });
  await stage.settled();
  return model.warnings;
}

/** Runs in the page. The members at the height of the chest, or `null` where there is none. */
const pickAlong = (xs) =>
  Promise.all(xs.map(async (x) => (await stage.pick(...stage.project([x, 1.2, 0])))?.member ?? null));

export function testPackage(tab: Tab) {
  beforeAll(installPackage);

  test.each(Object.keys(SERVERS))(
    'the packed library, from %s, shows a textured crowd and picks from it',
    async (kind) => {
      await tab.goto(await SERVERS[kind]());
      await eventually(() => tab.evaluate(() => window.stage?.thread)).toBe('page');
      await tab.evaluate(() => void stage.on('error', (error) => console.error(error.message)));

      expect(await tab.evaluate(showDancers, dancer)).toEqual([]);
      await eventually(() => pictureOf(tab, 'canvas').then(expectStripes)).toBeUndefined();
      expect(await tab.evaluate(pickAlong, [-1, 0, 0.5, 1])).toEqual([0, 1, null, 2]);
    },
  );
}
