const LAST_OPENED = 'rigstage-last-opened';

/** Makes the page's address name what is open, so that each tab reloads to its own work. */
export function setAddress(opened: { readonly project: string } | { readonly scene: string }): void {
  const url = new URL(location.href);
  for (const name of ['project', 'scene', 'open', 'count']) url.searchParams.delete(name);
  for (const [name, value] of Object.entries(opened)) url.searchParams.set(name, value);
  history.replaceState(null, '', url);
  // A browser that blocks storage throws on any use of it.
  try {
    if ('project' in opened) localStorage.setItem(LAST_OPENED, opened.project);
  } catch {}
}

/** The id of the project that an address named last, in any tab. */
export function lastOpened(): string | undefined {
  try {
    return localStorage.getItem(LAST_OPENED) ?? undefined;
  } catch {
    return undefined;
  }
}
