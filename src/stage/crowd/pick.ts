import { checkArray, checkFields, refuse } from '../../rig/check/check-value.ts';
import type { Vec3 } from '../../rig/rig.ts';
import type { Connection } from '../connection/connection.ts';
import type { Size } from '../viewport/canvas-view.ts';
import type { Attachment } from './attachments.ts';
import type { Crowd } from './crowd.ts';

export interface PickOptions {
  /** Only these can be picked, and no others are in the way. By default all. */
  readonly crowds?: readonly Crowd[];
}

/** The nearest surface under a point of the view, as it is posed now. */
export interface PickResult {
  readonly crowd: Crowd;
  readonly member: number;
  /** The one of `crowd.model.joints` that moves the point most. */
  readonly joint: number;
  /** An index into the parts of the model's rig, unless an attachment was hit. */
  readonly part?: number;
  readonly attachment?: Attachment;
  readonly point: Vec3;
  /** Of the triangle there: of length 1, on the side that faces the eye. */
  readonly normal: Vec3;
  /** Along `stage.ray` for that point. */
  readonly distance: number;
}

/** @internal Those of a stage's crowds that the options ask for, by their numbers. */
export function chooseCrowds(all: ReadonlyMap<number, Crowd>, options: PickOptions): Map<number, Crowd> {
  checkFields(options, 'options', ['crowds']);
  const onStage = new Set(all.values());
  const { crowds = [...onStage] } = options;
  checkArray(crowds, 'crowds');
  for (const [index, crowd] of crowds.entries())
    if (!onStage.has(crowd)) refuse(`crowds[${index}]`, 'a crowd that is on this stage', crowd);
  const wanted = new Set(crowds);
  return new Map([...all].filter(([, crowd]) => wanted.has(crowd)));
}

/** @internal */
export async function pick(
  connection: Connection,
  crowds: ReadonlyMap<number, Crowd>,
  x: number,
  y: number,
  size: Size,
): Promise<PickResult | null> {
  const locators = new Map<Crowd, (joint: number) => Attachment | undefined>();
  for (const crowd of crowds.values()) {
    if (crowd.attachments?.joined) locators.set(crowd, crowd.attachments.locator());
    else crowd.model.share();
  }
  const hit = await connection.call((host) => host.pick([...crowds.keys()], x, y, ...size));
  const crowd = hit && crowds.get(hit.crowd);
  if (!hit || !crowd?.model.crowds.has(crowd)) return null;
  const attachment = locators.get(crowd)?.(hit.joint);
  return attachment
    ? { ...hit, crowd, attachment, joint: attachment.joint, part: undefined }
    : { ...hit, crowd };
}

/** @internal */
export async function pickRectangle(
  connection: Connection,
  crowds: ReadonlyMap<number, Crowd>,
  corners: readonly number[],
  size: Size,
): Promise<Map<Crowd, Uint32Array>> {
  const members = await connection.call((host) => host.pickRectangle([...crowds.keys()], corners, ...size));
  return new Map([...crowds.values()].map((crowd, index) => [crowd, members[index]]));
}
