import { type Crowd, createStage, type Rig } from 'rigstage';
import { backend, byId, showAndThrow } from '../page.ts';
import { createBird } from './bird.ts';
import { Game, PIPE, SKY, SPEED } from './rules.ts';
import { createPipes, createTile, placeTile, TILE } from './scenery.ts';
import { showScore } from './scoreboard.ts';
import { chirp } from './sound.ts';

/** After a longer wait for a frame, in seconds, the game goes on from where it was seen last. */
const LONGEST_FRAME = 0.5;

const stage = await createStage(byId('view'), { backend, controls: false, detail: 'full' }).catch(
  showAndThrow,
);
stage.setCamera({ projection: 'orthographic', height: SKY, near: 1, far: 20 });
stage.setLights({
  ambient: '#999',
  lights: [{ type: 'directional', direction: [0.5, -0.5, -1], intensity: 0.8 }],
});

const add = async (rig: Rig | Promise<Rig>, count = 1): Promise<Crowd> =>
  stage.addCrowd(await stage.addModel(await rig), { count, visible: Array(count).fill(false) });
const [bird, pipes, ...tiles] = await Promise.all([
  add(createBird()),
  add(createPipes(), PIPE.count),
  ...Array.from({ length: TILE.count }, (_, tile) => add(createTile(tile))),
]);

let game = new Game();
let lastTime = performance.now();

/** Brings the game up to this moment. */
function catchUp(): void {
  const { phase, score } = game;
  const now = performance.now();
  game.advance(Math.min((now - lastTime) / 1000, LONGEST_FRAME));
  lastTime = now;
  if (game.score > score) chirp(880, 1320, 0.15);
  if (game.phase !== phase) chirp(220, 55, 0.4);
  if (game.score > score || game.phase !== phase) showScore(game);
}

/** All of these changes reach the stage together, and show in one frame. */
function draw(): void {
  const { phase, spare } = game;
  const isMoving = phase === 'ready' || phase === 'flying';
  // Frames fall between steps. Showing the bird that much further on keeps the motion even.
  const x = game.bird.x + (phase === 'over' ? 0 : SPEED * spare);
  const y = game.bird.y + (phase === 'ready' ? 0.2 * Math.sin(x) : game.bird.climb * spare);
  const tilt = phase === 'over' ? -80 : Math.min(Math.max(4 * game.bird.climb, -70), 25);
  bird.setAll({ position: [x, y, 1.6], euler: [0, 0, tilt], speed: isMoving ? 1 : 0, visible: true });

  const middle = x + 2.5;
  stage.setCamera({ eye: [middle, SKY / 2, 10], target: [middle, SKY / 2, 0] });
  for (const [i, tile] of tiles.entries()) {
    tile.setAll({ position: [placeTile(i, middle - TILE.width), 0, 0], visible: true });
  }
  pipes.setAll({ visible: phase !== 'ready' });
  for (const [i, pipe] of game.pipes.entries()) pipes.setMember(i, { position: [pipe.x, pipe.y, 0] });
}

function press(): void {
  catchUp(); // A flap counts from the moment of the press, not from the next frame.
  if (game.phase !== 'over') {
    game.flap();
    bird.setAll({ time: 0 });
    chirp(320, 560, 0.08);
  } else if (game.canRestart) game = new Game();
  showScore(game);
}

function pause(): void {
  game.pause();
  showScore(game);
}

document.querySelector('main')?.addEventListener('pointerdown', press);
addEventListener('keydown', (event) => {
  if (event.key === 'Escape') pause();
  // On the sound switch, Space is the switch's.
  if (event.key !== 'ArrowUp' && (event.key !== ' ' || event.target === byId('sound'))) return;
  event.preventDefault();
  if (!event.repeat) press();
});
byId('sound').addEventListener('click', (event) => event.detail > 0 && byId('sound').blur());
addEventListener('blur', pause);

showScore(game);
requestAnimationFrame(function frame(): void {
  catchUp();
  draw();
  requestAnimationFrame(frame);
});
Object.assign(window, { stage, bird, currentGame: () => game }); // To try things in the console.
