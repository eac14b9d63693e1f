// Numbers and users' names as C reads them.

/** A float, with the digits that one holds. */
export function cFloat(value: number): string {
  const text = String(Number(value.toPrecision(7)) + 0);
  return `${/[.e]/.test(text) ? text : `${text}.0`}f`;
}

/** A string literal in ASCII. A question mark is escaped too, since two would begin a trigraph. */
export function cString(text: string): string {
  const signs = [...new TextEncoder().encode(text)].map((byte) => {
    const sign = String.fromCharCode(byte);
    return /[ -~]/.test(sign) && !/["\\?]/.test(sign) ? sign : `\\${byte.toString(8).padStart(3, '0')}`;
  });
  return `"${signs.join('')}"`;
}

/** The most characters of a name that an identifier takes, from its end. */
const LONGEST = 48;

/** Gives a function that turns names into identifiers, all different, which begin with `prefix`. */
export function identifiers(prefix: string): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    const words =
      name
        .toUpperCase()
        .match(/[A-Z\d]+/g)
        ?.join('_') ?? 'UNNAMED';
    const stem = `${prefix}${words.slice(-LONGEST)}`;
    let identifier = stem;
    for (let number = 2; taken.has(identifier); number++) identifier = `${stem}_${number}`;
    taken.add(identifier);
    return identifier;
  };
}
