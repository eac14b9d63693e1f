import type { Plugin } from 'vite';

const EDITS = [
  // Only this handler joins the two halves. Without it, an import of `proxy` fails the build.
  ['["proxy", proxyTransferHandler],', ''],
  ['finalizer, proxy, ', 'finalizer, '],
  ['"FinalizationRegistry" in globalThis &&', '/* @__PURE__ */'],
];

/** Lets the bundler leave Comlink's calling half to the page, and its answering half to the workers. */
export function shakeableComlink(): Plugin {
  return {
    name: 'rigstage-shakeable-comlink',
    apply: 'build',
    transform: {
      filter: { id: /\/comlink\.mjs$/ },
      handler: (source: string): string =>
        EDITS.reduce((code, [from, to]) => {
          if (!code.includes(from)) throw new Error(`Comlink no longer has "${from}". Update this plugin.`);
          return code.replace(from, to);
        }, source),
    },
  };
}
