import type { Vec3 } from '../../rig/rig.ts';
import type { Connection } from '../connection/connection.ts';
import type { Size } from '../viewport/canvas-view.ts';
import type { Attachment } from './attachments.ts';
import type { Crowd } from './crowd.ts';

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
  const hit = await connection.call((host) => host.pick(x, y, ...size));
  const crowd = hit && crowds.get(hit.crowd);
  if (!hit || !crowd) return null;
  const attachment = locators.get(crowd)?.(hit.joint);
  return attachment
    ? { ...hit, crowd, attachment, joint: attachment.joint, part: undefined }
    : { ...hit, crowd };
}
