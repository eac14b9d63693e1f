// A project's settings are saved with it. But a built-in scene is not saved, a save may not end before the page does,
// and another tab may have set them otherwise. So a tab also holds its own across a reload.
import { readSettings, type Settings } from '../../../project/settings.ts';
import type { Studio } from '../studio.ts';

/** They belong to what the address names. */
const key = (): string => `rigstage-settings ${location.search}`;

/** Returns the settings with which this tab left this address, and notes them when it leaves again. */
export function persistTabSettings(studio: Studio): Partial<Settings> {
  // A browser that blocks storage throws on any use of it.
  addEventListener('pagehide', () => {
    try {
      if (studio.opened.peek() > 0)
        sessionStorage.setItem(key(), JSON.stringify(studio.editorState.peek().settings));
    } catch {}
  });
  try {
    const noted = sessionStorage.getItem(key());
    sessionStorage.removeItem(key());
    return readSettings(JSON.parse(noted ?? '{}'));
  } catch {
    return {};
  }
}
