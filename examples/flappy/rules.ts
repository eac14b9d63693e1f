// The whole game, with no picture. Lengths are world units, and times are seconds.

const STEP = 1 / 120;
export const SPEED = 4.6;
export const GRAVITY = 38;
export const FLAP = 11.5;
export const RADIUS = 0.42;
export const GROUND = 2;
export const SKY = 16;
export const PIPE = { width: 1.9, gap: 4.3, spacing: 6.2, count: 4 };
/** A late, panicked flap must not wipe out the result. */
const RESTART_DELAY = 0.6;
/** From one gap's middle to the next, so that every course can be flown. */
const MOST_CLIMB = 2.8;

export interface Pipe {
  readonly x: number;
  /** The middle of its gap. */
  readonly y: number;
}

export class Game {
  phase: 'ready' | 'flying' | 'paused' | 'over' = 'ready';
  bird = { x: 0, y: 9, climb: 0 };
  /** From left to right. */
  pipes: Pipe[] = [];
  score = 0;
  /** Time that has passed, but is less than a step. */
  spare = 0;
  #sinceCrash = 0;
  readonly #random: () => number;

  constructor(random: () => number = Math.random) {
    this.#random = random;
  }

  get canRestart(): boolean {
    return this.#sinceCrash >= RESTART_DELAY;
  }

  flap(): void {
    if (this.phase === 'over') return;
    while (this.pipes.length < PIPE.count) this.#addPipe();
    this.phase = 'flying';
    this.bird.climb = FLAP;
  }

  pause(): void {
    if (this.phase === 'flying') this.phase = 'paused';
  }

  /** Takes steps of one fixed length, so that the frame rate changes nothing. */
  advance(seconds: number): void {
    if (this.phase === 'paused') return;
    // The margin keeps rounding from putting off a step that is due.
    for (this.spare += seconds; this.spare > STEP - 1e-9; this.spare -= STEP) this.#step();
  }

  #step(): void {
    const { bird } = this;
    const from = bird.x;
    if (this.phase === 'over') this.#sinceCrash += STEP;
    else bird.x += SPEED * STEP;
    if (this.phase === 'ready') return;

    bird.y += (bird.climb - (GRAVITY * STEP) / 2) * STEP;
    bird.climb -= GRAVITY * STEP;
    if (bird.y > SKY - RADIUS) Object.assign(bird, { y: SKY - RADIUS, climb: 0 });
    const hasLanded = bird.y <= GROUND + RADIUS;
    if (hasLanded) Object.assign(bird, { y: GROUND + RADIUS, climb: 0 });
    if (this.phase === 'over') return;

    if (hasLanded || this.pipes.some((pipe) => this.#touches(pipe))) {
      this.phase = 'over';
      bird.climb = Math.min(bird.climb, 0);
    }
    if (this.pipes.some(({ x }) => from < x && x <= bird.x)) this.score++;
    if (this.pipes[0].x < bird.x - PIPE.spacing) {
      this.pipes.shift();
      this.#addPipe();
    }
  }

  /** The bird is a circle, and a pipe is two rectangles. */
  #touches({ x, y }: Pipe): boolean {
    const across = Math.max(Math.abs(this.bird.x - x) - PIPE.width / 2, 0);
    const clearance = Math.max(PIPE.gap / 2 - Math.abs(this.bird.y - y), 0);
    return Math.hypot(across, clearance) < RADIUS;
  }

  #addPipe(): void {
    const last = this.pipes.at(-1) ?? { x: this.bird.x + 4, y: this.bird.y };
    const low = Math.max(last.y - MOST_CLIMB, GROUND + PIPE.gap / 2 + 1.5);
    const high = Math.min(last.y + MOST_CLIMB, SKY - PIPE.gap / 2 - 1.5);
    this.pipes.push({ x: last.x + PIPE.spacing, y: low + (high - low) * this.#random() });
  }
}
