import { contenders } from "../rivals.js";
import { mapValues, onEach, race, totalLength } from "../timing.js";
import { workload, workloadNames } from "../workloads.js";

const MIXED = "all of them, mixed";

export const title = "Decoding, MB/s";
export const rows = [...workloadNames, MIXED];

/** Real programs decode many types, and large messages change how the engine treats the small ones that follow. */
export function measure(row) {
  const workloads = (row === MIXED ? workloadNames : [row]).map(workload);
  const sets = workloads.map(({ codec, records }) =>
    mapValues(contenders(codec, records), ({ inputs, decode }) => onEach(inputs, decode)),
  );
  return race(
    totalLength(workloads.flatMap(({ records }) => records)),
    mapValues(sets[0], (_, name) => onEach(sets, (set) => set[name]())),
  );
}
