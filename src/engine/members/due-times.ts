/**
 * When something is next due to happen to each member, as a tree in which each node has the earlier of its two
 * children's times. Finding those due costs only their number, and a crowd with nothing ever due takes no memory.
 */
export class DueTimes {
  #tree = new Float64Array(0);

  /** Infinity when nothing is due. */
  get next(): number {
    return this.#tree[1] ?? Infinity;
  }

  timeOf(member: number): number {
    return this.#tree[this.#tree.length / 2 + member] ?? Infinity;
  }

  /** Infinity cancels. */
  set(member: number, time: number): void {
    if (member >= this.#tree.length / 2) {
      if (time === Infinity) return;
      this.#grow(member + 1);
    }
    const tree = this.#tree;
    let earliest = time;
    for (let node = tree.length / 2 + member; node > 0 && tree[node] !== earliest; node >>= 1) {
      tree[node] = earliest;
      earliest = Math.min(earliest, tree[node ^ 1]);
    }
  }

  cancel(first: number, end: number): void {
    for (let member = first; member < end && this.next < Infinity; member++) this.set(member, Infinity);
  }

  /** The members due by `time`, in order. They are then due no more. */
  take(time: number): Uint32Array {
    const tree = this.#tree;
    const members: number[] = [];
    const visit = (node: number): number => {
      if (tree[node] > time) return tree[node];
      const member = node - tree.length / 2;
      if (member >= 0) members.push(member);
      tree[node] = member >= 0 ? Infinity : Math.min(visit(2 * node), visit(2 * node + 1));
      return tree[node];
    };
    if (this.next <= time && visit(1) === Infinity) this.#tree = new Float64Array();
    return new Uint32Array(members);
  }

  #grow(count: number): void {
    const leaves = 2 ** Math.ceil(Math.log2(count));
    const tree = new Float64Array(2 * leaves).fill(Infinity);
    tree.set(this.#tree.subarray(this.#tree.length / 2), leaves);
    for (let node = leaves - 1; node > 0; node--) tree[node] = Math.min(tree[2 * node], tree[2 * node + 1]);
    this.#tree = tree;
  }
}
