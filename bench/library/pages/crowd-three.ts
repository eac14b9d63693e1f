import { playCrowd } from './three-crowd.ts';

await playCrowd(5000);
