// The only import of the host's code on the page. It is fetched where a worker cannot draw.
import { AS_STORED } from '../../engine/pack/decode-pictures.ts';
import type { PackedModel } from '../../engine/pack/packed-model.ts';
import { exposeCalls } from '../../worker/expose.ts';
import { Host } from '../../worker/host.ts';

class PageHost extends Host {
  /** WebKitGTK refuses to upload a bitmap that was transferred out of a worker, but takes a copy of it. */
  override async addModel(id: number, model: PackedModel): Promise<void> {
    const pictures = await Promise.all(
      model.pictures.map((picture) => createImageBitmap(picture, AS_STORED)),
    );
    for (const picture of model.pictures) picture.close();
    return super.addModel(id, { ...model, pictures });
  }
}

/** Starts a host on this thread, and gives the port on which it speaks as a worker's would. */
export function startPageHost(newCanvas: () => HTMLCanvasElement): MessagePort {
  const { port1, port2 } = new MessageChannel();
  exposeCalls(new PageHost((notice) => port2.postMessage(notice), newCanvas), port2);
  return port1;
}
