import type { ScalarType } from "../wire/types.ts";
import { scalarOf } from "../wire/values/scalars.ts";

export function fits(type: ScalarType, value: unknown): boolean {
  return scalarOf(type as "string").fits(value);
}
