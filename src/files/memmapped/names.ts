import type { NodeDef } from "../../messages/graph/node-def.ts";
import { member } from "../../wire/lists.ts";
import { decodeUtf8 } from "../../wire/utf8.ts";

export const REGION_PREFIX = "memmapped_package://";
/** By convention, the region that holds the GraphDef. */
export const GRAPH_REGION = "memmapped_package://.";
export const IMMUTABLE_CONST = "ImmutableConst";

/** A region's name may be given with or without its prefix. */
export function regionName(name: string): string {
  return name.startsWith(REGION_PREFIX) ? name : REGION_PREFIX + name;
}

/** The region that an `ImmutableConst` node reads. */
export function regionOf(node: NodeDef): string | undefined {
  const name = member(node.attr.get("memory_region_name")?.value, "s");
  return name && decodeUtf8(name);
}
