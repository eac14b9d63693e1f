/** The URL, or nothing if the text is not one. Safari has `URL.canParse` only from 17, and `URL.parse` from 18. */
export function parseUrl(text: string | URL, base?: string): URL | undefined {
  try {
    return new URL(text, base);
  } catch {
    return undefined;
  }
}
