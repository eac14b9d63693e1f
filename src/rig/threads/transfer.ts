/** Data on its way from one worker to the other, which the page passes on uncopied. */
export interface Transfer<Value> {
  readonly value: Value;
  readonly transferables: Transferable[];
}
