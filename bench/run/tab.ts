import type { Browser } from 'playwright';
import { HEIGHT, WIDTH } from '../layout.ts';
import type { Commands } from '../page/main.ts';
import type { Site } from '../site.ts';

type Calls = Record<string, (...parameters: never[]) => unknown>;

/** A benchmark's page, in a browser context of its own. */
export interface Tab<Page extends Calls = Commands> extends Pick<Site, 'lastUpload'> {
  call<Name extends keyof Page>(name: Name, ...parameters: Parameters<Page[Name]>): ReturnType<Page[Name]>;
  close(): Promise<void>;
}

const PATIENCE_MINUTES = 4;

export async function openTab<Page extends Calls = Commands>(
  browser: Browser,
  { url, lastUpload }: Site,
): Promise<Tab<Page>> {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
  page.on('pageerror', (error) => console.error(`    page: ${error.message}`));
  page.on('console', (message) => {
    if (message.type() === 'error') console.error(`    page: ${message.text()}`);
  });
  await page.goto(url);
  await page.waitForFunction('window.commands');
  const call = async (name: string, ...parameters: unknown[]): Promise<unknown> => {
    const reason = `It gave no answer in ${PATIENCE_MINUTES} minutes.`;
    const timer = setTimeout(() => page.close({ reason }), PATIENCE_MINUTES * 60_000);
    return page
      .evaluate(`commands.${name}(...${JSON.stringify(parameters)})`)
      .finally(() => clearTimeout(timer));
  };
  return { call: call as unknown as Tab<Page>['call'], lastUpload, close: () => page.context().close() };
}
