// Each file has a cost in a zip and in a database, so small arrays lie end to end in files of their own: bundles.
import { memoize } from '../../rig/memoize.ts';
import type { Curve } from '../curves/curve.ts';
import type { Channel } from '../project.ts';
import type { Numbers } from './asset-blob.ts';

/** Bytes after which a bundle is full. An edit rewrites only the bundles that it touches. */
export const BUNDLE_BYTES = 1 << 18;

export interface Bundle<Item, Span> {
  readonly items: readonly Item[];
  /** Where each item lies. */
  readonly spans: readonly Span[];
  readonly pieces: readonly Numbers[];
  readonly bytes: number;
}

/**
 * Returns a function that lays items out. `describe` asks for the offset of each of an item's arrays, which is placed
 * once, at a multiple of 4 bytes. The same items in a row give the same bundle, so that its file keeps its name.
 */
function bundler<Item extends object, Span>(
  describe: (item: Item, place: (array: Numbers) => number) => Span,
  latest = new WeakMap<Item, Bundle<Item, Span>>(),
): (items: readonly Item[]) => Bundle<Item, Span> {
  const empty = { items: [], spans: [], pieces: [], bytes: 0 };
  return (items) => {
    const known = items.length > 0 ? latest.get(items[0]) : empty;
    if (known?.items.length === items.length && items.every((item, i) => item === known.items[i]))
      return known;
    const pieces: Numbers[] = [];
    let bytes = 0;
    const place = memoize((array: Numbers) => {
      const padding = -bytes & 3;
      if (padding > 0) pieces.push(new Uint8Array(padding));
      pieces.push(array);
      bytes += padding + array.byteLength;
      return bytes - array.byteLength;
    });
    const spans = items.map((item) => describe(item, place));
    const fresh = { items, spans, pieces, bytes };
    for (const item of items) latest.set(item, fresh);
    return fresh;
  };
}

/** At least one group, of which all but the last fill a bundle. */
function split<Item>(items: readonly Item[], bytesOf: (item: Item) => number): Item[][] {
  const groups: Item[][] = [[]];
  let bytes = 0;
  for (const item of items) {
    if (bytes >= BUNDLE_BYTES) {
      groups.push([]);
      bytes = 0;
    }
    groups[groups.length - 1].push(item);
    bytes += bytesOf(item);
  }
  return groups;
}

export const curveBytes = ({ times, values }: Curve): number => times.byteLength + values.byteLength;

export const bundleCurves = bundler(({ times, values, eases, slopes }: Curve, place) => ({
  count: times.length,
  size: values.length / times.length,
  times: place(times),
  values: place(values),
  eases: place(eases),
  slopes: slopes && place(slopes),
}));

export const bundleChannels = memoize((channels: readonly Channel[]) =>
  split(
    channels.map(({ curve }) => curve),
    curveBytes,
  ).map(bundleCurves),
);

type ArrayBundle = Bundle<Numbers, number>;
const bundleOfArray = new WeakMap<Numbers, ArrayBundle>();
const bundleGroup = bundler((array: Numbers, place) => place(array), bundleOfArray);

/** Bundles that hold just these arrays. A full one lasts while all of its arrays do, whatever comes before them. */
export function bundleArrays(arrays: ReadonlySet<Numbers>): ArrayBundle[] {
  const lasts = memoize(
    (bundle: ArrayBundle) =>
      bundle.bytes >= BUNDLE_BYTES &&
      bundle.items.every((array) => arrays.has(array) && bundleOfArray.get(array) === bundle),
  );
  const kept = new Set<ArrayBundle>();
  const loose: Numbers[] = [];
  for (const array of arrays) {
    const bundle = bundleOfArray.get(array);
    if (bundle && lasts(bundle)) kept.add(bundle);
    else loose.push(array);
  }
  return [...kept, ...split(loose, ({ byteLength }) => byteLength).map(bundleGroup)].filter(
    ({ items }) => items.length > 0,
  );
}
