import { decodeUtf8 } from "../../wire/utf8.ts";
import type { FeatureData } from "../feature-values.ts";

export type ColumnData = FeatureData | Int32Array | string[];

type Refuse = (index: number, expected: string, found: unknown) => never;

function narrowed(values: BigInt64Array, refuse: Refuse): Int32Array {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const narrow = new Int32Array(values.length);
  for (let i = 0; i < narrow.length; i++) {
    narrow[i] = words[2 * i];
    // The high word of a value that fits only repeats the sign.
    if (words[2 * i + 1] !== narrow[i] >> 31) refuse(i, "int32", values[i]);
  }
  return narrow;
}

/** The values in the form that a spec's `as` asks for. `refuse` gets the first that would not stay the same. */
export function converted(values: FeatureData, as: "int32" | "text" | undefined, refuse: Refuse): ColumnData {
  if (as === "int32") return narrowed(values as BigInt64Array, refuse);
  if (as === undefined) return values;
  return (values as Uint8Array[]).map((bytes, i) => decodeUtf8(bytes) ?? refuse(i, "UTF-8 text", bytes));
}
