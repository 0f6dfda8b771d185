import { memoryDirectory, openSnapshot } from "../../../src/files/index.ts";
import { CardinalityOptions_ComputeLevel } from "../../../src/index.ts";
import { toArray } from "../../support/iterate.ts";
import { repairFrames } from "../../support/records.ts";
import { caseDirectory, pathsIn } from "../../support/snapshots.ts";

/** A sample that mutates one file of a recorded snapshot. */
function sample(name, pattern, repair = (bytes) => bytes) {
  const original = caseDirectory(name);
  const [path] = pathsIn(original, pattern);
  const needed = [...original.files].filter(([file]) => !/^streams/.test(file));
  async function parse(bytes) {
    const snapshot = await openSnapshot(memoryDirectory([...needed, [path, repair(bytes)]]), { maxBytes: 2 ** 20 });
    await toArray(snapshot.elements());
    await snapshot.cardinality(CardinalityOptions_ComputeLevel.CARDINALITY_COMPUTE_MODERATE);
  }
  return { bytes: original.files.get(path), parse };
}

const DATA = /\.snapshot$/;
const METADATA = /snapshot\.metadata$/;

export const samples = [
  sample("save/nested", DATA, repairFrames),
  sample("save/nested", /dataset_spec/),
  sample("save/ragged_rows", DATA, repairFrames),
  sample("save/ragged_rows", /dataset_spec/),
  sample("save/ragged_rows", METADATA),
  sample("snapshot/none", DATA, repairFrames),
  sample("snapshot/none", METADATA),
  sample("legacy/none", DATA),
  sample("legacy/snappy", DATA),
  sample("legacy/snappy", METADATA),
  sample("legacy/v0_snappy", DATA),
  sample("distributed/gzip_nested", METADATA),
];
