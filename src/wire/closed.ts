// proto2's closed enums, whose fields hold only the numbers that they list.
import { scalarOf } from "./descriptors.ts";
import type { Enum, Field, ScalarDescriptor, ScalarType } from "./types.ts";

export const LISTED_NUMBER = "a number that the enum lists";

export function isListed(values: Enum, number: unknown): number is number {
  for (const name in values) if (values[name] === number) return true;
  return false;
}

/** An enum's descriptor, narrowed to the numbers listed. Its name is what an error says was expected. */
export function closedEnumOf({ type, closed }: Field): ScalarDescriptor | undefined {
  if (!closed) return undefined;
  return { ...scalarOf(type), name: LISTED_NUMBER as ScalarType, fits: (value) => isListed(type as Enum, value) };
}
