// Reads and writes the few parts of WebAssembly's binary format that Binaryen's API does not reach.

export const SECTION = { custom: 0, type: 1, function: 3, code: 10, data: 11 };

export class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get done() {
    return this.at >= this.bytes.length;
  }

  byte() {
    return this.bytes[this.at++];
  }

  /** An unsigned LEB128 number. It also skips a signed one. */
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Bytes that follow their length, as a view. */
  sized() {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  /** Items that follow their count. */
  list(readItem) {
    return Array.from({ length: this.number() }, () => readItem(this));
  }
}

export const number = (value) =>
  value < 128 ? [value] : [(value & 127) | 128, ...number(value >>> 7)];

export const join = (parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
export const sized = (bytes) => join([number(bytes.length), bytes]);
export const list = (items) => join([number(items.length), ...items]);

const HEADER_LENGTH = 8;

function sections(binary) {
  const [reader, found] = [new Reader(binary.subarray(HEADER_LENGTH)), []];
  while (!reader.done) found.push({ id: reader.byte(), content: reader.sized() });
  return found;
}

/** A reader of the section with an id. */
export function section(binary, id) {
  return new Reader(sections(binary).find((each) => each.id === id).content);
}

/** The code of each function that the module defines. */
export function bodies(binary) {
  return section(binary, SECTION.code).list((reader) => reader.sized());
}

/** Adds a name for each function, imported ones included, to a module that has no names. */
export function withNames(binary, names) {
  const FUNCTION_NAMES = 1;
  const entries = names.map((name, index) => join([number(index), sized(Buffer.from(name))]));
  const content = join([sized(Buffer.from("name")), [FUNCTION_NAMES], sized(list(entries))]);
  return join([binary, [SECTION.custom], sized(content)]);
}

/** A module with new content in one section. */
export function withSection(binary, id, content) {
  const parts = sections(binary).flatMap((each) => [
    [each.id],
    sized(each.id === id ? content : each.content),
  ]);
  return join([binary.subarray(0, HEADER_LENGTH), ...parts]);
}
