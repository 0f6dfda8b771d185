// Without a shard function, `Dataset.snapshot` stores each element behind its index, and deals the elements to the
// shards in turn. Nothing records that it did so, but the first indices show it.

import type { Compression } from "../../options/compression.ts";
import type { Tensor, TensorSpec } from "../../tensor/dtypes.ts";
import { FileError, isDamage } from "../file-error.ts";
import { type Directory, openFile } from "../io/directory.ts";
import type { ReadOptions } from "../io/source.ts";
import { readDataFile } from "./data-file.ts";
import { componentSpecs, matchesSpec } from "./element.ts";
import { dataFile, type SnapshotLayout, shardFolder } from "./layout.ts";

export const INDEX_SPEC: TensorSpec = { dtype: "int64", shape: [] };

function indexOf([first]: readonly Tensor[]): number | undefined {
  return matchesSpec(first, INDEX_SPEC) ? Number(first.data[0]) : undefined;
}

/** Refuses an element that breaks the pattern, since dropping its first component would lose data. */
export function checkIndex(components: readonly Tensor[], expected: number): void {
  const found = indexOf(components);
  if (found === expected) return;
  const reason = `expected the element with the index ${expected}, found ${found}`;
  throw new FileError("AMBIGUOUS", `${reason}, so the first component may be no index`, { option: "elementSpec" });
}

/** Whether the first two elements of the first and the last shard start with the indices that were dealt there. */
export async function hasIndexComponent(
  directory: Directory,
  { flavor, version, spec, shards }: SnapshotLayout,
  compression: Compression | undefined,
  options: ReadOptions,
): Promise<boolean> {
  const components = componentSpecs(spec);
  const isNumbered = shards.every(({ files }, at) => files[0]?.endsWith(`/${shardFolder(at)}/${dataFile(0)}`));
  if (flavor !== "snapshot" || components.length < 2 || components[0].dtype !== "int64") return false;
  if (shards.length === 0 || !isNumbered) return false;
  let matches = 0;
  for (const shard of new Set([0, shards.length - 1])) {
    const file = await openFile(directory, shards[shard].files[0], options);
    let expected = shard;
    try {
      for await (const index of readDataFile(file, { version, compression, components }, options, indexOf)) {
        if (index !== expected) return false;
        matches++;
        if (expected > shard) break;
        expected += shards.length;
      }
    } catch (error) {
      // Damage is reported when reading comes to it.
      if (!isDamage(error)) throw error;
    }
  }
  return matches > 0;
}
