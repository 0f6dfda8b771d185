import { Example } from "../messages/example/example.ts";
import { compareUtf8 } from "../wire/bytes.ts";
import { DecodeError, show } from "../wire/errors.ts";
import { checkRecords, recordPath } from "./arguments.ts";
import type { FeatureSpec } from "./example-parser/spec.ts";
import { featuresOf } from "./examples.ts";
import { type FeatureDType, KIND_DTYPES } from "./feature-values.ts";

/** What the first record with a feature had, and how many records have had as many values. */
interface Seen {
  row: number;
  dtype: FeatureDType;
  length: number;
  alike: number;
}

function featuresAt(records: readonly Uint8Array[], row: number): ReturnType<typeof featuresOf> {
  try {
    return featuresOf(Example.decode(records[row]));
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw new DecodeError(error.code, error.reason, recordPath(row), error.offset);
  }
}

/**
 * The spec that `exampleParser` takes for these serialized Examples, sorted by name. A feature gets a shape if every
 * record holds the same number of its values. Throws `DecodeError` for a feature of two dtypes, naming both records.
 */
export function inferSpec(records: readonly Uint8Array[]): Record<string, FeatureSpec> {
  checkRecords(records, "Example");
  const features = new Map<string, Seen>();
  for (const row of records.keys()) {
    for (const [name, { kind }] of featuresAt(records, row)) {
      if (!kind) continue;
      const dtype = KIND_DTYPES[kind.case];
      const { length } = kind.value.value;
      const seen = features.get(name) ?? { row, dtype, length, alike: 0 };
      if (dtype !== seen.dtype) {
        const reason = `expected ${seen.dtype} as in ${recordPath(seen.row)}, found ${dtype}`;
        throw new DecodeError("BAD_VALUE", reason, `${recordPath(row)}[${show(name)}]`);
      }
      if (length === seen.length) seen.alike++;
      features.set(name, seen);
    }
  }
  // Lists that are always empty say nothing of their length.
  const specOf = ({ dtype, length, alike }: Seen): FeatureSpec =>
    alike === records.length && length > 0 ? { dtype, shape: length === 1 ? [] : [length] } : { dtype };
  const sorted = [...features].sort(([a], [b]) => compareUtf8(a, b));
  return Object.fromEntries(sorted.map(([name, seen]) => [name, specOf(seen)]));
}
