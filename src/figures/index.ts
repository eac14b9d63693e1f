export { createDancer } from './dancer/dancer.ts';
export { createRobot } from './robot/robot.ts';
