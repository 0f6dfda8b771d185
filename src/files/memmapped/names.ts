export const REGION_PREFIX = "memmapped_package://";
/** By convention, the region that holds the GraphDef. */
export const GRAPH_REGION = "memmapped_package://.";
export const IMMUTABLE_CONST = "ImmutableConst";

/** A region's name may be given with or without its prefix. */
export function regionName(name: string): string {
  return name.startsWith(REGION_PREFIX) ? name : REGION_PREFIX + name;
}
