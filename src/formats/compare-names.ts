/** part2 comes before part10: the order of OBJ files is that of the joints, which pose text's columns follow. */
export const compareNames: (a: string, b: string) => number = new Intl.Collator('en', { numeric: true })
  .compare;
