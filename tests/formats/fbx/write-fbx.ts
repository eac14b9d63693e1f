// Writes records, each `[name, values, children]`, as Autodesk's programs do. Ids and times are bigints.
import { zlibSync } from 'fflate';

const ARRAY_TYPES = new Map([
  [Float64Array, ['d', 'Float64']],
  [Float32Array, ['f', 'Float32']],
  [Int32Array, ['i', 'Int32']],
  [BigInt64Array, ['l', 'BigInt64']],
]);
const isArray = (value) => ARRAY_TYPES.has(value?.constructor);

/** An object's name, which each encoding joins to its class in its own way. */
export const label = (kind, name) => ({ kind, name });

export function writeBinary(records, { version = 7400, packs = true, isLittle = true } = {}) {
  const number = (type, value) => {
    const view = new DataView(new ArrayBuffer(Number(/\d+/.exec(type)) / 8));
    view[`set${type}`](0, value, isLittle);
    return Buffer.from(view.buffer);
  };
  const count = (value) => (version >= 7500 ? number('BigInt64', BigInt(value)) : number('Uint32', value));
  const tagged = (type, ...pieces) => Buffer.concat([Buffer.from(type), ...pieces]);
  const counted = (type, bytes) => tagged(type, number('Uint32', bytes.length), bytes);
  const encode = (value) => {
    if (typeof value === 'bigint') return tagged('L', number('BigInt64', value));
    if (typeof value === 'number')
      return value === (value | 0)
        ? tagged('I', number('Int32', value))
        : tagged('D', number('Float64', value));
    if (typeof value === 'string') return counted('S', Buffer.from(value));
    if (value.kind) return encode(`${value.name}\0\x01${value.kind}`);
    if (!isArray(value)) return counted('R', value);
    const [letter, type] = ARRAY_TYPES.get(value.constructor);
    const plain = isLittle
      ? Buffer.from(value.buffer)
      : Buffer.concat(Array.from(value, (element) => number(type, element)));
    const stored = packs ? zlibSync(plain) : plain;
    return tagged(
      letter,
      ...[value.length, +packs, stored.length].map((field) => number('Uint32', field)),
      stored,
    );
  };

  const empty = Buffer.alloc(3 * count(0).length + 1);
  const list = (items, start) => {
    let at = start;
    const pieces = items.map(([name, values = [], children = []]) => {
      const content = Buffer.concat(values.map(encode));
      at += empty.length + name.length + content.length;
      const nested = children.length > 0 ? list(children, at) : Buffer.alloc(0);
      at += nested.length;
      const counts = [at, values.length, content.length].map(count);
      return Buffer.concat([...counts, Buffer.from([name.length]), Buffer.from(name), content, nested]);
    });
    return Buffer.concat([...pieces, empty]);
  };
  const header = tagged('Kaydara FBX Binary  \0\x1a', Buffer.from([+!isLittle]), number('Uint32', version));
  return Buffer.concat([header, list(records, header.length), Buffer.alloc(16, 0xfa)]);
}

export function writeAscii(records, { version = 7400 } = {}) {
  const encode = (value) => {
    if (typeof value === 'string') return `"${value.replaceAll('"', '&quot;')}"`;
    if (typeof value !== 'object') return String(value);
    if (value.kind) return encode(`${value.kind}::${value.name}`);
    const lines =
      Buffer.from(value)
        .toString('base64')
        .match(/.{1,64}/g) ?? [];
    return lines.map((line) => `,\n "${line}"`).join('');
  };
  const write = ([name, values = [], children = []], indent) => {
    if (isArray(values[0])) {
      const numbers = name === 'KeyAttrDataFloat' ? new Int32Array(values[0].buffer) : values[0];
      const text = numbers.join(',').replace(/(.{200}[^,]*,)/g, '$1\n');
      return `${indent}${name}: *${numbers.length} {\n${indent}\ta: ${text}\n${indent}} \n`;
    }
    const nested = children.map((child) => write(child, `${indent}\t`)).join('');
    const block = nested || values.length === 0 ? ` {\n${nested}${indent}}` : '';
    return `${indent}${name}: ${values.map(encode).join(', ')}${block}\n`;
  };
  const sections = records.map((record) => `\n; ${record[0]}\n;-----\n\n${write(record, '')}`);
  return `; FBX ${(version / 1000).toFixed(1)}.0 project file\n${sections.join('')}`;
}
