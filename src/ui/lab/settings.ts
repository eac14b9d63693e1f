import { parseCount } from '../count.ts';

export const MAX_MEMBERS = 1_000_000;

/** The first of each is the default. */
const CHOICES = {
  test: ['stress', 'compare', 'split'],
  figure: ['robot', 'dancer', 'varied'],
  camera: ['whole', 'close'],
  detail: ['auto', 'full'],
  antialias: ['on', 'off'],
  rasterizer: ['auto', 'hardware', 'compute'],
  shading: ['phong', 'pbr'],
  exposure: ['normal', 'dark', 'bright'],
  backend: ['webgpu', 'webgl2'],
  fps: ['60', '120', '144'],
} as const;
const DEFAULT_COUNTS = { count: 1000, upto: 100_000 };

type Choices = { readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };

/** Each has the name and the values that it has in the URL. */
export interface Settings extends Omit<Choices, 'figure'> {
  /** `'file'` is the model that was opened last, which no URL can name. */
  readonly figure: Choices['figure'] | 'file';
  readonly count: number;
  /** The largest count of a comparison. */
  readonly upto: number;
}

/** The settings that all three tests share. Results hold only while these do. */
export type Scene = Pick<
  Settings,
  'figure' | 'camera' | 'detail' | 'antialias' | 'rasterizer' | 'shading' | 'exposure'
>;

export function sceneOf({
  figure,
  camera,
  detail,
  antialias,
  rasterizer,
  shading,
  exposure,
}: Settings): Scene {
  return { figure, camera, detail, antialias, rasterizer, shading, exposure };
}

/** A value that is missing or makes no sense gives the default. */
export function readSettings(query: URLSearchParams): Settings {
  const choices = Object.entries(CHOICES).map(([name, values]) => [
    name,
    values.find((value) => value === query.get(name)) ?? values[0],
  ]);
  const counts = Object.entries(DEFAULT_COUNTS).map(([name, usual]) => {
    const text = query.get(name);
    return [name, (Number(text) >= 1 && parseCount(text, MAX_MEMBERS)) || usual];
  });
  return Object.fromEntries([...choices, ...counts]);
}

/** Leaves out the defaults. */
export function writeSettings(settings: Settings): URLSearchParams {
  const defaults = readSettings(new URLSearchParams());
  const query = new URLSearchParams({ view: 'lab' });
  for (const [name, value] of Object.entries(settings))
    if (value !== defaults[name as keyof Settings] && value !== 'file') query.set(name, String(value));
  return query;
}
