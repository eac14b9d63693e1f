import { createStage } from 'rigstage';

const stage = await createStage(document.querySelector('#view'));
const figure = await stage.load('figure.glb');
await stage.addCrowd(figure, { count: 5000, clip: 'Walk' });
