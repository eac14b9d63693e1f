// Runs in a published worker. A chunk is a function in the CommonJS form, so that no file names another.

/** Runs `entry` once the page has said where the files are with the chunks that `factories` lacks. */
export function linkChunks(entry, factories) {
  const modules = {};
  const require = (number) => {
    if (!modules[number]) {
      modules[number] = { exports: {} };
      factories[number](require, modules[number].exports, modules[number]);
    }
    return modules[number].exports;
  };
  const start = ({ data: addresses }) => {
    // A file holds a chunk and those that it needs, which makes one round trip.
    require.load = async (number) => {
      if (addresses[number]) Object.assign(factories, (await import(addresses[number])).default);
    };
    require(entry);
  };
  addEventListener('message', start, { once: true });
}
