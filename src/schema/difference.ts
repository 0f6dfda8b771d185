import { sameBytes } from "../wire/bytes.ts";
import { mismatch, show } from "../wire/errors.ts";
import { isBytes, isList, isMap, isPlainObject, kindOf } from "../wire/kinds.ts";

/** Where two values first differ, and how. */
export interface Difference {
  /** The property of the outermost object, if the values are objects. */
  property?: string;
  reason: string;
}

export function hexOf(bytes: Uint8Array): string {
  const digits = Array.from(bytes.subarray(0, 24), (byte) => byte.toString(16).padStart(2, "0"));
  return bytes.length === 0 ? "no bytes" : digits.join(" ") + (bytes.length > digits.length ? " ..." : "");
}

function listDifference(expected: ArrayLike<unknown>, found: ArrayLike<unknown>): Difference | undefined {
  if (expected.length !== found.length) return { reason: mismatch(`${expected.length} values`, found.length) };
  for (let i = 0; i < expected.length; i++) {
    const inner = difference(expected[i], found[i]);
    if (inner) return { reason: inner.reason };
  }
  return undefined;
}

function objectDifference(expected: Record<string, unknown>, found: Record<string, unknown>): Difference | undefined {
  for (const property of new Set([...Object.keys(expected), ...Object.keys(found)])) {
    const inner = difference(expected[property], found[property]);
    if (inner) return { property, reason: inner.reason };
    if (property === "$unknown") continue;
    if (!Object.hasOwn(found, property)) return { property, reason: "expected this property, found none" };
    if (!Object.hasOwn(expected, property))
      return { property, reason: "expected only the table's properties, found this" };
  }
  return undefined;
}

/** Stricter than `equals`: the class of each list counts, and so does a property that is missing. */
export function difference(expected: unknown, found: unknown): Difference | undefined {
  if (Object.is(expected, found)) return undefined;
  if (kindOf(expected) === kindOf(found)) {
    if (isBytes(expected) && isBytes(found)) {
      return sameBytes(expected, found) ? undefined : { reason: `expected ${hexOf(expected)}, found ${hexOf(found)}` };
    }
    if (isMap(expected) && isMap(found)) return listDifference([...expected], [...found]);
    if (isList(expected) && isList(found)) return listDifference(expected, found);
    if (isPlainObject(expected) && isPlainObject(found)) return objectDifference(expected, found);
  }
  return { reason: mismatch(show(expected), found) };
}
