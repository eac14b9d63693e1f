import { readFile } from 'node:fs/promises';
import { useBrowser, WITHOUT_WEBGPU } from '../browser-page.ts';
import { pauseStudio, useSite } from '../site.ts';

const SMALL_WINDOW = { width: 980, height: 560 };

/**
 * Gives a function that opens the studio on WebGL2, drawn and paused. `prepare` gets the page before it loads.
 * With `draws: false` the stage's worker never arrives, which spares a software GPU its shaders.
 */
export function useStudio() {
  const newPage = useBrowser(WITHOUT_WEBGPU);
  const visit = useSite();
  return async (query, { draws = true, prepare = undefined, ...options } = {}) => {
    const page = await newPage({ viewport: SMALL_WINDOW, reducedMotion: 'reduce', ...options });
    if (!draws) await page.context().route('**/render-worker*', () => {});
    await prepare?.(page);
    await visit(page, `backend=webgl2&${query}`);
    await page.waitForFunction(() => window.studio?.opened.value > 0);
    if (query !== 'scene=empty')
      await (draws
        ? pauseStudio(page)
        : page.locator('[role=treeitem]').first().waitFor({ state: 'attached' }));
    await measured(page);
    return page;
  };
}

/** Waits until the panels know their sizes, which the browser tells them during a frame. */
export const measured = (page) =>
  page.evaluate(async () => {
    for (const _ of [0, 1]) await new Promise(requestAnimationFrame);
  });

/** A dialog closes first, and acts in a later task. */
export async function importPoses(page) {
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click();
  await page.waitForFunction(() => studio.history.undoLabel.value === 'import poses');
}

export const row = (page, name) => page.getByRole('treeitem', { name, exact: true });
export const field = (page, name) => page.getByRole('textbox', { name, exact: true });
export const saved = (page) => page.getByText('Saved', { exact: true }).waitFor();

/** The outliner's names, each after a dash for every joint above it. */
export const outline = (page) =>
  page
    .getByRole('treeitem')
    .evaluateAll((rows) => rows.map((row) => '-'.repeat(row.ariaLevel - 1) + row.ariaLabel));

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Types into text fields, given by their labels. */
export async function type(page, texts) {
  for (const [name, text] of Object.entries(texts)) {
    await field(page, name).fill(String(text));
    await page.keyboard.press('Enter');
  }
}

export async function choose(page, menu, item) {
  await page.getByRole('menuitem', { name: menu, exact: true }).click();
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

/** `act` opens a file chooser. */
export async function pick(page, act, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), act()]);
  await chooser.setFiles(files);
}

/** The file that `act` downloads. */
export async function receive(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}
