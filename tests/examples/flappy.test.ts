import { expect, test } from 'vitest';
import { FLAP, Game, GRAVITY, GROUND, PIPE, RADIUS, SPEED } from '../../examples/flappy/rules.ts';
import { placeTile } from '../../examples/flappy/scenery.ts';

function flying(random = () => 0.5) {
  const game = new Game(random);
  game.flap();
  return game;
}

test('a flap follows the parabola', () => {
  const game = flying();
  game.advance(0.5);
  expect(game.bird.x).toBeCloseTo(SPEED * 0.5, 9);
  expect(game.bird.y).toBeCloseTo(9 + FLAP * 0.5 - (GRAVITY * 0.5 ** 2) / 2, 9);
});

test('every frame rate gives the same flight', () => {
  const [slowest, ...others] = [10, 30, 60, 140, 1000].map((rate) => {
    const game = new Game(() => 0.65);
    for (let frame = 0; frame < 3 * rate; frame++) {
      if (frame % (0.6 * rate) === 0) game.flap();
      game.advance(1 / rate);
    }
    return [game.bird, game.phase, game.score];
  });
  expect(slowest.slice(1)).toEqual(['flying', 1]);
  for (const other of others) expect(other).toEqual(slowest);
});

test('the ground ends a round, and a restart waits a moment', () => {
  const game = flying();
  const fall = (FLAP + Math.sqrt(FLAP ** 2 + 2 * GRAVITY * (9 - GROUND - RADIUS))) / GRAVITY;
  game.advance(fall - 0.01);
  expect(game.phase).toBe('flying');
  game.advance(0.02);
  game.flap();
  expect([game.phase, game.canRestart]).toEqual(['over', false]);
  game.advance(1);
  expect([game.bird.y, game.canRestart]).toEqual([GROUND + RADIUS, true]);
});

test.each([
  [0, 0.43, 'flying'],
  [0, 0.41, 'over'],
  [0.31, 0.31, 'flying'],
  [0.29, 0.29, 'over'],
])("%d before a pipe's corner and %d below it, a bird of radius 0.42 is %s", (before, below, phase) => {
  const [game, twin] = [flying(), flying()];
  twin.advance(1 / 120);
  game.pipes[0] = { x: twin.bird.x + before + PIPE.width / 2, y: twin.bird.y + below - PIPE.gap / 2 };
  game.advance(1 / 120);
  expect(game.phase).toBe(phase);
});

test('a steady hand scores each pipe of the steepest course once', () => {
  let draws = 0;
  const game = flying(() => draws++ % 2);
  while (game.phase === 'flying' && game.bird.x < 4 + 50.5 * PIPE.spacing) {
    if (game.bird.y < game.pipes.find(({ x }) => x > game.bird.x - 1.4).y - 1) game.flap();
    game.advance(1 / 30);
  }
  expect([game.phase, game.score, game.pipes.length]).toEqual(['flying', 50, 4]);
});

test('a paused game stands still', () => {
  const game = flying();
  game.pause();
  game.advance(5);
  expect(game.bird).toEqual({ x: 0, y: 9, climb: FLAP });
});

test('a tile that has left the view goes to the far end', () => {
  const edges = (left) => [0, 1, 2, 3].map((tile) => placeTile(tile, left));
  expect(edges(5.9)).toEqual([0, 6, 12, 18]);
  expect(edges(6)).toEqual([24, 6, 12, 18]);
  expect(edges(-3.5)).toEqual([0, 6, 12, -6]);
});
