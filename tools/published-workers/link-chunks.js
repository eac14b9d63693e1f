// Runs in a published worker. A chunk is a function in the CommonJS form, so that no file names another.

/** Runs `entry` once the page has said where the chunks are that `factories` lacks. */
export function linkChunks(entry, factories) {
  const modules = {};
  const require = (name) => {
    if (!modules[name]) {
      modules[name] = { exports: {} };
      factories[name](require, modules[name].exports, modules[name]);
    }
    return modules[name].exports;
  };
  const start = ({ data: addresses }) => {
    const fetchChunk = async (name) => {
      factories[name] ??= (await import(addresses[name])).default;
    };
    // A chunk is asked for together with all that it needs, which makes one round trip.
    require.load = (names) => Promise.all(names.map(fetchChunk));
    require(entry);
  };
  addEventListener('message', start, { once: true });
}
