// Runs in a published worker. A chunk is a function in the CommonJS form, so that no file names another.

/** Runs `entry` once the page has said where the chunks are that `factories` lacks. */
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
    const fetchChunk = async (number) => {
      factories[number] ??= (await import(addresses[number])).default;
    };
    // A chunk is asked for together with all that it needs, which makes one round trip.
    require.load = (numbers) => Promise.all(numbers.map(fetchChunk));
    require(entry);
  };
  addEventListener('message', start, { once: true });
}
