// Engines differ in whether a SyntaxError from JSON.parse tells where it is, and V8's often does not.
const BLANKS = /[ \t\r\n]*/y;
/** A string may hold any character from the space up, but for an unescaped quote or backslash. */
const TOKEN =
  /[[\]{}:,]|"[ !#-[\]-\uffff]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[ !#-[\]-\uffff]*)*"|true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
/** What may come next is a string of the first characters of tokens. */
const VALUE = '[{"tfn-0123456789';

/** The index of the first token that breaks JSON's grammar, or the text's length if it only ends early. */
function findFault(text: string): number {
  const closers: string[] = [];
  let [expected, isKey] = [VALUE, false];
  for (let at = 0; ; at = TOKEN.lastIndex) {
    BLANKS.lastIndex = at;
    BLANKS.test(text);
    const start = BLANKS.lastIndex;
    TOKEN.lastIndex = start;
    const first = text[start];
    if (!TOKEN.test(text) || !expected.includes(first)) return start;

    if (first === '{' || first === '[') closers.push(first === '{' ? '}' : ']');
    else if (first === '}' || first === ']') closers.pop();
    const closer = closers.at(-1);
    const followsKey: boolean = isKey && first === '"';
    isKey = closer === '}' && (first === '{' || first === ',');
    if (followsKey) expected = ':';
    else if (first === '{' || first === '[') expected = (isKey ? '"' : VALUE) + closer;
    else if (first === ',' || first === ':') expected = isKey ? '"' : VALUE;
    else expected = closer ? `,${closer}` : '';
  }
}

/** Where and how a text that JSON.parse refuses goes wrong. */
export function describeJsonFault(text: string): string {
  const at = findFault(text);
  const lines = text.slice(0, at).split(/\r\n?|\n/);
  const place = `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`;
  const [found] = text.slice(at, at + 20).split(/[\r\n]/);
  return `${place}: its JSON cannot be parsed ${found ? `from ${JSON.stringify(found)} on` : 'because it ends early'}`;
}
