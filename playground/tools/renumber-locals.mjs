// Gives locals the same numbers in every function, so that gzip finds more to share. They would
// otherwise start after the parameters, at a different number each time.

import {
  bodies,
  join,
  list,
  number,
  Reader,
  section,
  SECTION,
  sized,
  withSection,
} from "./wasm-binary.mjs";

const I32 = 0x7f;
/** Integers are numbered from here. It is also the commonest byte, which gets the shortest code. */
const FIRST_I32 = 0x20;

const within = (code, least, most) => code >= least && code <= most;
const isLocalAccess = (opcode) => within(opcode, 0x20, 0x22);

/** The immediates of an instruction: how many LEB128 numbers, and then how many bytes. */
function immediates(opcode, reader) {
  if (opcode === 0xfc) {
    const code = reader.number();
    if (code <= 17) return [code < 8 ? 0 : [8, 10, 12, 14].includes(code) ? 2 : 1, 0];
  }
  if (opcode === 0xfd) {
    const code = reader.number();
    if (code <= 11 || code === 92 || code === 93) return [2, 0];
    if (code <= 13) return [0, 16];
    if (within(code, 84, 91)) return [2, 1];
    return [0, within(code, 21, 34) ? 1 : 0];
  }
  if (opcode === 0x0e) return [reader.number() + 1, 0];
  if (opcode === 0x43 || opcode === 0x44) return [0, opcode === 0x43 ? 4 : 8];
  if (opcode === 0x11 || opcode === 0x1c || within(opcode, 0x28, 0x3e)) return [2, 0];
  if ([2, 3, 4, 0x0c, 0x0d, 0x10, 0xd0, 0xd2].includes(opcode)) return [1, 0];
  if (within(opcode, 0x23, 0x26) || within(opcode, 0x3f, 0x42)) return [1, 0];
  if ([0, 1, 5, 0x0b, 0x0f, 0x1a, 0x1b, 0xd1].includes(opcode)) return [0, 0];
  if (within(opcode, 0x45, 0xc4)) return [0, 0];
  throw new Error(`unknown opcode 0x${opcode.toString(16)}`);
}

/** Each local's index in some code, with the bytes before it, and then the bytes that are left. */
function accessesIn(reader) {
  const accesses = [];
  let start = reader.at;
  while (!reader.done) {
    const opcode = reader.byte();
    if (isLocalAccess(opcode)) {
      accesses.push({ before: reader.bytes.subarray(start, reader.at), index: reader.number() });
      start = reader.at;
      continue;
    }
    const [numbers, bytes] = immediates(opcode, reader);
    for (let read = 0; read < numbers; read++) reader.number();
    reader.at += bytes;
  }
  return { accesses, rest: reader.bytes.subarray(start) };
}

/** The declarations of locals of these types. An unused number takes the type of the one before. */
function declarations(types) {
  const runs = [];
  for (const type of types) {
    const last = runs.at(-1);
    if (last && (type ?? last.type) === last.type) last.count++;
    else runs.push({ count: 1, type: type ?? I32 });
  }
  return list(runs.map(({ count, type }) => [...number(count), type]));
}

function renumbered(body, parameters) {
  const reader = new Reader(body);
  const locals = reader
    .list(() => [reader.number(), reader.byte()])
    .flatMap(([count, type]) => Array.from({ length: count }, () => ({ type, uses: 0 })));
  const { accesses, rest } = accessesIn(reader);
  const usesOfType = new Map(locals.map(({ type }) => [type, 0]));
  for (const local of accesses.map(({ index }) => locals[index - parameters]).filter(Boolean)) {
    local.uses++;
    usesOfType.set(local.type, usesOfType.get(local.type) + 1);
  }

  // Integers choose first, then the busiest type, and within a type the busiest local.
  const rank = ({ type }) => (type === I32 ? Number.MAX_SAFE_INTEGER : usesOfType.get(type));
  const types = [];
  for (const local of locals.toSorted(
    (a, b) => rank(b) - rank(a) || b.type - a.type || b.uses - a.uses,
  )) {
    local.index = Math.max(parameters, local.type === I32 ? FIRST_I32 : 0);
    while (types[local.index]) local.index++;
    types[local.index] = local.type;
  }
  const code = accesses.flatMap(({ before, index }) => [
    before,
    number(locals[index - parameters]?.index ?? index),
  ]);
  return join([declarations(types.slice(parameters)), ...code, rest]);
}

/** Binaryen would undo this, so it comes last. */
export function renumberLocals(binary) {
  const parameterCounts = section(binary, SECTION.type).list((reader) => {
    const [, parameters] = [reader.byte(), reader.sized(), reader.sized()];
    return parameters.length;
  });
  const typeIndices = section(binary, SECTION.function).list((reader) => reader.number());
  const code = bodies(binary).map((body, index) =>
    sized(renumbered(body, parameterCounts[typeIndices[index]])),
  );
  return withSection(binary, SECTION.code, list(code));
}
