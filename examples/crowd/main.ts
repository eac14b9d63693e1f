import { createStage, type Vec3 } from 'rigstage';
import robotUrl from '../art/robot.glb?url';
import { backend, byId, query, showAndThrow } from '../page.ts';
import { grow } from './grow.ts';
import { formRings } from './rings.ts';

const COUNT = Number(query.get('count') ?? 10_000);
/** How much faster than its own pace the Walk clip plays. */
const HURRY = 2.5;

// The five-line program.
const view = byId('view');
const stage = await createStage(view, { backend, shadows: true, background: '#a9c4e0' }).catch(showAndThrow);
const robot = await stage.load(robotUrl);
const crowd = await stage.addCrowd(robot, { count: Math.min(COUNT, 100), clip: 'Idle' });

stage.setFloor({ color: '#8296ad' });
stage.setCamera({ eye: [9, 9, 23], target: [0, 1, 0] });

/** Where a line of sight meets the floor, unless that is in the sky or a long walk away. */
function floorAt(x: number, y: number): Vec3 | undefined {
  const { origin, direction } = stage.ray(x, y);
  const distance = -origin[1] / direction[1];
  if (!(distance > 0 && distance < 1000)) return undefined;
  return [origin[0] + distance * direction[0], 0, origin[2] + distance * direction[2]];
}

async function gather(x: number, y: number): Promise<void> {
  const [hit, positions] = await Promise.all([stage.pick(x, y), crowd.readPositions()]);
  const spot = hit?.point ?? floorAt(x, y);
  if (!spot) return;

  crowd.setAll({ tint: 'white', scale: 1, speed: HURRY });
  if (hit) crowd.setMember(hit.member, { tint: 'gold', scale: 1.8 });
  byId('picked').textContent = hit
    ? `You picked robot ${hit.member} by its ${robot.joints[hit.joint].name} joint.`
    : 'You picked the floor.';

  // The GPU moves them from here on: nothing is sent until they arrive.
  const walk = robot.clips.findIndex(({ name }) => name === 'Walk');
  crowd.play(walk, { fade: 0.3 });
  crowd.glide(formRings(positions, spot, hit?.member), {
    speed: robot.clips[walk].speed * HURRY,
    face: true,
  });
}

crowd.on('arrive', (members) => {
  crowd.setAll({ speed: 1 }, { members });
  crowd.play('Dance', { fade: 0.5, members });
});

// A drag orbits the camera, and ends in a click too.
let press: PointerEvent | undefined;
view.addEventListener('pointerdown', (event) => {
  press = event;
});
view.addEventListener('click', ({ x, y, offsetX, offsetY }) => {
  if (press && Math.hypot(x - press.x, y - press.y) < 6) gather(offsetX, offsetY);
});
byId('anywhere').addEventListener('click', () => {
  gather(view.clientWidth * (0.2 + 0.6 * Math.random()), view.clientHeight * (0.4 + 0.4 * Math.random()));
});

const [shadows, pause] = [byId<HTMLInputElement>('shadows'), byId<HTMLInputElement>('pause')];
shadows.addEventListener('change', () => stage.setShadows(shadows.checked));
pause.addEventListener('change', () => (pause.checked ? stage.pause() : stage.play()));

Object.assign(window, { stage, crowd }); // To try things in the console.
await grow(stage, crowd, COUNT);
