export type Bytes = Uint8Array<ArrayBuffer>;

/** A model's own file, and the way to the files that it refers to. */
export interface ModelFile {
  readonly name: string;
  readonly bytes: Bytes;
  /**
   * Returns the same object for the same file, however its URI is spelt. Rejects with `'missing-file'`, in words that
   * name the file sought and the remedy.
   */
  readonly openLinked: (uri: string) => Promise<ModelFile>;
  /** Whether it was given together with other files, among which a guess at a name costs no request. */
  readonly isAmongFiles?: boolean;
}

/** What was repaired or left out. A set, so that a fault met many times is reported once. */
export type Warnings = Set<string>;
