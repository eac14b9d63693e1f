export const COUNT = 100_000;
/** Units from one side of the swarm to the other. */
export const WIDTH = 600;
export const TRIANGLE = new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]);

/** Two sets of places, made beforehand: what a game spends on choosing them is not the library's cost. */
export const PLACES = [0, 1].map((shift) =>
  Float32Array.from({ length: 3 * COUNT }, (_, i) =>
    i % 3 === 1 ? 0 : ((i * i * 0.618) % WIDTH) - WIDTH / 2 + shift,
  ),
);

/** Offers the benchmark a function that runs some frames, and may move every member on each. */
export function offerMoving(move: (positions: Float32Array) => void): void {
  const work = async (frames: number, moves: boolean): Promise<void> => {
    for (let frame = 0; frame < frames; frame++) {
      await new Promise(requestAnimationFrame);
      if (moves) move(PLACES[frame % 2]);
    }
  };
  Object.assign(window, { work });
}
