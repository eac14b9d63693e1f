export { createDancer } from './dancer.ts';
export { createRobot } from './robot.ts';
