import { DEFAULT_MAX_DEPTH } from "./constants.ts";
import { refuseValue } from "./errors.ts";
import type { DepthOptions } from "./types.ts";

/** The option `maxDepth`, or its default. */
export function maxDepthOf(options: DepthOptions | undefined): number {
  const maxDepth = options?.maxDepth ?? DEFAULT_MAX_DEPTH;
  if (typeof maxDepth === "number" && maxDepth >= 0) return maxDepth;
  return refuseValue("options.maxDepth", "a number of levels, such as 200", maxDepth);
}
