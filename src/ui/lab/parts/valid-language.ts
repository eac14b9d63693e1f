// Import this before uPlot, which gives `navigator.language` to `Intl` as it loads. On Linux, a browser may report
// a POSIX locale such as "C" or "en-US@posix", which `Intl` refuses.
try {
  Intl.getCanonicalLocales(navigator.language);
} catch {
  Object.defineProperty(navigator, 'language', { value: 'en', configurable: true });
}
