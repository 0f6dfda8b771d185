import type { DTypeInfo, Tensor } from "../../tensor/dtypes.ts";
import type { ReadOptions } from "../io/source.ts";

/** One tensor of a checkpoint, in either format, not yet read. */
export interface Variable {
  info: DTypeInfo;
  shape: number[];
  read(options: ReadOptions): Promise<Tensor>;
}

export type Variables = Map<string, Variable>;

export function shardPath(prefix: string, shard: number, count: number): string {
  return `${prefix}.data-${String(shard).padStart(5, "0")}-of-${String(count).padStart(5, "0")}`;
}
