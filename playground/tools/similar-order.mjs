// Orders functions so that gzip finds more to share. It looks back only 32 KB, and near matches
// cost fewer bits than far ones.

/** Functions are compared by the runs of this many bytes that they hold. */
const RUN = 6;
/** How many bytes of the latest functions the next one should resemble. */
const WINDOW = 16_000;

function hashedRuns(bytes) {
  const hashes = new Set();
  for (let start = 0; start + RUN <= bytes.length; start++) {
    let hash = 0;
    for (let at = start; at < start + RUN; at++) hash = Math.imul(hash, 0x01000193) ^ bytes[at];
    hashes.add(hash);
  }
  return [...hashes];
}

/** The indices of `bodies`. Each next one has the largest share of its runs in the window. */
export function similarOrder(bodies) {
  const known = new Map();
  const runs = bodies.map((body, index) =>
    hashedRuns(body).map((hash) => {
      if (!known.has(hash)) known.set(hash, { holders: [], inWindow: 0 });
      known.get(hash).holders.push(index);
      return known.get(hash);
    }),
  );
  // A common run will be in the window in any order, so it counts for less.
  const weight = (run) => 1 / Math.sqrt(run.holders.length);
  // The sum starts above 0 so that tiny functions do not always win.
  const totals = runs.map((own) => own.reduce((sum, run) => sum + weight(run), 10));
  const shared = new Float64Array(bodies.length);

  /** A function enters the window with a `change` of 1, and leaves it with -1. */
  function slide(index, change) {
    for (const run of runs[index]) {
      const wasIn = run.inWindow > 0;
      run.inWindow += change;
      if (wasIn && run.inWindow > 0) continue;
      const gain = change * weight(run);
      for (const holder of run.holders) shared[holder] += gain;
    }
    return change * bodies[index].length;
  }

  const [left, order] = [new Set(bodies.keys()), []];
  for (let oldest = 0, size = 0; left.size > 0;) {
    let best;
    for (const index of left) {
      if (best === undefined || shared[index] / totals[index] > shared[best] / totals[best]) {
        best = index;
      }
    }
    left.delete(best);
    order.push(best);
    size += slide(best, 1);
    while (size - bodies[order[oldest]].length > WINDOW) size += slide(order[oldest++], -1);
  }
  return order;
}
