import { RigstageError } from '../../rig/error.ts';

/** Their records then just fit in what WebGPU lets a shader see of one buffer by default. */
const MAX_MEMBERS = 2 ** 20;

/** A stage's crowds by their numbers, and the total of their members. */
export class CrowdList<Crowd> extends Map<number, Crowd> {
  #members = 0;

  /** Throws, and changes nothing, if the stage would have too many. */
  addMembers(change: number): void {
    const total = this.#members + change;
    if (total > MAX_MEMBERS) {
      const [wanted, most] = [total, MAX_MEMBERS].map((count) => count.toLocaleString('en'));
      throw new RigstageError(
        'too-large',
        `That count would put ${wanted} members on the stage. The most is ${most}.`,
      );
    }
    this.#members = total;
  }
}
