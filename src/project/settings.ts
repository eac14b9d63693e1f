import * as v from 'valibot';

const within = (least: number, most: number) => v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const toggle = (isOn: boolean) => v.optional(v.boolean(), isOn);
const framing = (side: v.GenericSchema<number>) => ({ width: side, height: side, followsKeys: v.boolean() });
/** CSS pixels. At 0 the window's size decides. */
const panelSize = v.optional(within(0, 1e5), 0);

/** Each choice that is made in the studio but is no edit: the values that it may have, and the first. */
const SETTINGS = v.object({
  autoKey: toggle(true),
  repeats: toggle(true),
  framesPerSecond: v.optional(v.pipe(within(1, 120), v.integer()), 30),
  snapsTime: toggle(true),
  timelineView: v.optional(v.picklist(['keys', 'curves']), 'keys'),

  showsGrid: toggle(true),
  showsOnionSkin: toggle(false),
  showsSkeletonAtRest: toggle(true),
  showsSkeletonInClip: toggle(false),
  snapsGizmo: toggle(false),
  movesOnOwnAxes: toggle(false),
  rotatesOnOwnAxes: toggle(true),
  pivotsOnOwnAxes: toggle(false),
  courseAxis: v.optional(v.picklist(['x', 'y', 'z']), 'z'),
  followsCameraKeys: toggle(true),

  outlinerSize: panelSize,
  inspectorSize: panelSize,
  timelineSize: panelSize,

  video: v.optional(
    v.object({
      ...framing(v.pipe(within(16, 4096), v.multipleOf(2))),
      rate: within(1, 120),
      repeats: v.boolean(),
      quality: within(0.1, 10),
      hasMusic: v.boolean(),
      extension: v.optional(v.picklist(['mp4', 'webm'])),
    }),
    { width: 1280, height: 720, followsKeys: true, rate: 30, repeats: true, quality: 1, hasMusic: true },
  ),
  picture: v.optional(
    v.object({ ...framing(v.pipe(within(16, 8192), v.integer())), isTransparent: v.boolean() }),
    { width: 1920, height: 1080, followsKeys: true, isTransparent: false },
  ),
});

export type Settings = Readonly<v.InferOutput<typeof SETTINGS>>;

export const DEFAULT_SETTINGS: Settings = v.parse(SETTINGS, {});

/** Those of the stored settings that are known and have a value that they may have. */
export function readSettings(stored: unknown): Partial<Settings> {
  return Object.fromEntries(
    Object.entries(SETTINGS.entries).flatMap(([name, { wrapped }]) => {
      const { success, output } = v.safeParse(wrapped, Object(stored)[name]);
      return success ? [[name, output]] : [];
    }),
  );
}
