import { createStage } from 'rigstage';

const stage = await createStage(document.querySelector('#view'));
await stage.addCrowd(await stage.load('figure.glb'), { count: 4, clip: 'Walk' });
Object.assign(window, { work: async () => void (await stage.load('large.obj')) });
