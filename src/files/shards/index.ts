export { filesDirectory, type PageFiles } from "../io/files-directory.ts";
export { subdirectory } from "../io/subdirectory.ts";
export type { ShardCursor } from "./cursor.ts";
export { type OpenShardsOptions, openShards, type Shards } from "./open-shards.ts";
export type { ShardBatchOptions, ShardRecordOptions } from "./pass-options.ts";
export { type WriteShardsOptions, writeShards } from "./write-shards.ts";
