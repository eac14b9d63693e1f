import type { Browser } from 'playwright';
import type { EntrantName } from './entrants.ts';
import type { Heat } from './plan.ts';
import type { Site } from './site.ts';
import { openTab, type Tab } from './tab.ts';

/** The contestants of one heat, each set up in its own tab when first needed. */
export interface Field {
  tab(name: EntrantName): Promise<Tab>;
  close(): Promise<void>;
}

export function openField(browser: Browser, site: Site, { model, path, count }: Heat): Field {
  const source = path ? site.share(path) : model;
  const opened: Tab[] = [];
  const ready: Partial<Record<EntrantName, Promise<Tab>>> = {};
  const enter = async (name: EntrantName): Promise<Tab> => {
    const tab = await openTab(browser, site);
    opened.push(tab);
    await tab.call('enter', name, source, count);
    return tab;
  };
  return {
    tab: (name) => (ready[name] ??= enter(name)),
    async close(): Promise<void> {
      await Promise.all(opened.map((tab) => tab.close()));
    },
  };
}
