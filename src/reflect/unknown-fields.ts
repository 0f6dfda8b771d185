import { I32, I64, LEN, START_GROUP, VARINT } from "../wire/constants.ts";
import { EMPTY_BYTES } from "../wire/empty.ts";
import { Reader } from "../wire/reader.ts";
import { BYTES, FIXED32, FIXED64, UINT64 } from "../wire/scalars.ts";
import type { DepthOptions, Message } from "../wire/types.ts";

/** A field read without its schema. Numbers are unsigned, since only the schema could say otherwise. */
export type UnknownField = { number: number } & (
  | { wireType: "varint" | "i64"; value: bigint }
  | { wireType: "i32"; value: number }
  | { wireType: "len"; value: Uint8Array }
  | { wireType: "group"; value: UnknownField[] }
);

function readField(r: Reader, tag: number): UnknownField {
  const number = tag >>> 3;
  switch (tag & 7) {
    case VARINT:
      return { number, wireType: "varint", value: UINT64.read(r) };
    case I64:
      return { number, wireType: "i64", value: FIXED64.read(r) };
    case I32:
      return { number, wireType: "i32", value: FIXED32.read(r) };
    case LEN:
      return { number, wireType: "len", value: BYTES.read(r) };
  }
  const value: UnknownField[] = [];
  for (let inner = r.tag(); (inner & 7) <= START_GROUP || (inner & 7) === I32; inner = r.tag()) {
    value.push(readField(r, inner));
  }
  return { number, wireType: "group", value };
}

/** Lists a message's unknown fields in the order in which they came. */
export function unknownFields(message: Message, options?: DepthOptions): UnknownField[] {
  const fields: UnknownField[] = [];
  const r = new Reader(message.$unknown ?? EMPTY_BYTES, options);
  for (const outer = r.enter(); r.more(outer); ) {
    const tag = r.tag();
    const start = r.pos;
    // Skipping first applies the core's checks of tags, groups and depth.
    r.skip(tag);
    r.pos = start;
    fields.push(readField(r, tag));
  }
  return fields;
}
