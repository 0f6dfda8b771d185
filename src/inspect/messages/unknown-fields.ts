import { getIfSet } from "../../reflect/access.ts";
import { unknownFields } from "../../reflect/unknown-fields.ts";
import { isCodec } from "../../wire/fields.ts";
import type { Codec, DepthOptions, Message } from "../../wire/types.ts";
import { plural } from "../report/wording.ts";
import { typeLabel } from "./type-label.ts";

export interface UnknownCount {
  count: number;
  /** Such as `field 9 of NodeDef`. */
  first?: string;
  /** Some have a listed number but another wire type. A newer schema never does that, so the type is wrong. */
  clashes: boolean;
}

/** Counts the unknown fields at every depth of a message. */
export function countUnknown(root: Codec, message: Message, options: DepthOptions): UnknownCount {
  const found: UnknownCount = { count: 0, clashes: false };

  function visit(codec: Codec, value: Message): void {
    for (const { number } of value.$unknown ? unknownFields(value, options) : []) {
      found.count++;
      found.first ??= `field ${number} of ${typeLabel(codec)}`;
      found.clashes ||= codec.fields.some((field) => field.number === number);
    }
    for (const field of codec.fields) {
      const { type, repeated, mapKey } = field;
      const held = isCodec(type) && getIfSet(value, field);
      if (!held) continue;
      for (const child of repeated || mapKey ? (held as Message[]).values() : [held]) visit(type, child);
    }
  }

  visit(root, message);
  return found;
}

export function unknownText({ count, first }: UnknownCount): string {
  return `${plural(count, "unknown field")} (${count > 1 ? "the first is " : ""}${first})`;
}
