import { DEFAULT_MAX_DEPTH } from "./constants.ts";
import { EncodeError, refuseValue, tooDeep } from "./errors.ts";
import type { DepthOptions } from "./types.ts";

/** The option `maxDepth`, or its default. */
export function maxDepthOf(options: DepthOptions | undefined): number {
  const maxDepth = options?.maxDepth ?? DEFAULT_MAX_DEPTH;
  if (typeof maxDepth === "number" && maxDepth >= 0) return maxDepth;
  return refuseValue("options.maxDepth", "a number of levels, such as 200", maxDepth);
}

/** Refuses a value that lies `depth` levels below the outermost message, if that is too deep. */
export function checkDepth(depth: number, maxDepth: number): void {
  if (depth > maxDepth) throw new EncodeError("TOO_DEEP", tooDeep(maxDepth));
}
