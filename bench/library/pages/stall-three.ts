import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { playCrowd } from './three-crowd.ts';

await playCrowd(4);
Object.assign(window, { work: async () => void (await new OBJLoader().loadAsync('large.obj')) });
