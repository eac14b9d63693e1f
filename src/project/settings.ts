import {
  boolean,
  choice,
  number,
  object,
  optional,
  orElse,
  parse,
  type Schema,
  where,
  whole,
} from '../rig/check/schema.ts';
import { mapValues } from './file/map-values.ts';

/** In seconds. */
export const LONGEST_FADE = 10;

/** CSS pixels. At 0 the window's size decides. */
const panelSize = number(0, 1e5);
const framing = (side: Schema<number>) => ({ width: side, height: side });
const video = object({
  ...framing(where(whole(16, 4096), (side) => side % 2 === 0, 'even')),
  followsKeys: boolean,
  rate: number(1, 120),
  repeats: boolean,
  quality: number(0.1, 10),
  hasMusic: boolean,
  extension: optional(choice(['mp4', 'webm'])),
});
const picture = object({ ...framing(whole(16, 8192)), isTransparent: boolean });

const setting = <Value>(schema: Schema<Value>, initial: NoInfer<Value>) => ({ schema, initial });

/** Each choice that is made in the studio but is not an edit: the values that it may have, and its default. */
const SETTINGS = {
  autoKey: setting(boolean, true),
  /** On each side of an edit, where a clip is densely keyed. */
  fadeSeconds: setting(number(0, LONGEST_FADE), 0.5),
  repeats: setting(boolean, true),
  framesPerSecond: setting(whole(1, 120), 30),
  snapsTime: setting(boolean, true),
  timelineView: setting(choice(['keys', 'curves']), 'keys'),

  showsGrid: setting(boolean, true),
  showsFrameGuide: setting(boolean, true),
  showsOnionSkin: setting(boolean, false),
  showsSkeletonAtRest: setting(boolean, true),
  showsSkeletonInClip: setting(boolean, false),
  snapsGizmo: setting(boolean, false),
  movesOnOwnAxes: setting(boolean, false),
  rotatesOnOwnAxes: setting(boolean, true),
  pivotsOnOwnAxes: setting(boolean, false),
  courseAxis: setting(choice(['x', 'y', 'z']), 'z'),
  followsCameraKeys: setting(boolean, true),

  outlinerSize: setting(panelSize, 0),
  inspectorSize: setting(panelSize, 0),
  timelineSize: setting(panelSize, 0),

  video: setting(video, {
    width: 1280,
    height: 720,
    followsKeys: true,
    rate: 30,
    repeats: true,
    quality: 1,
    hasMusic: true,
  }),
  picture: setting(picture, { width: 1920, height: 1080, isTransparent: false }),
};

export type Settings = { readonly [Name in keyof typeof SETTINGS]: (typeof SETTINGS)[Name]['initial'] };

export const DEFAULT_SETTINGS = mapValues(SETTINGS, ({ initial }) => initial) as Settings;

const STORED = object(mapValues(SETTINGS, ({ schema }) => orElse<unknown, undefined>(schema, undefined)));

/** Those of the stored settings that are known and valid. */
export function readSettings(stored: unknown): Partial<Settings> {
  return parse(orElse(STORED, {}), stored);
}
