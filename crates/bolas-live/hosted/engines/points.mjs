/**
 * Pairs up a flat list of coordinates.
 *
 * @param {number[]} flat
 * @returns {{ x: number, y: number }[]}
 */
export const points = (flat) =>
  Array.from({ length: flat.length / 2 }, (_, at) => ({ x: flat[2 * at], y: flat[2 * at + 1] }));
