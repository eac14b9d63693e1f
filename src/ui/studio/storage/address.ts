/** Makes the page's address name what is open, so that each tab reloads to its own work. */
export function setAddress(opened: { readonly project: string } | { readonly scene: string }): void {
  const url = new URL(location.href);
  for (const name of ['project', 'scene', 'open', 'count']) url.searchParams.delete(name);
  for (const [name, value] of Object.entries(opened)) url.searchParams.set(name, value);
  history.replaceState(null, '', url);
}
