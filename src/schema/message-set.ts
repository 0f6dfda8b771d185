// The option `message_set_wire_format`: each extension is a group 1, with its number in field 2 and its message in 3.
import { ALWAYS, END_GROUP, LEN, START_GROUP, VARINT } from "../wire/constants.ts";
import { under } from "../wire/error-path.ts";
import type { Properties } from "../wire/layout.ts";
import { keepUnknown, type Reader } from "../wire/reader.ts";
import type { Codec, Message } from "../wire/types.ts";
import { GROUP } from "../wire/values/group.ts";
import { UINT32 } from "../wire/values/varints.ts";
import type { Writer } from "../wire/writer.ts";
import { type Behavior, ORDINARY, type Plan, readerOf, setReader, tagOf } from "./table-codec.ts";

interface Item extends Message {
  number?: number;
  /** Where the length of the message stands. */
  payload?: number;
}

/** The message may come before its number, so it is only found here. Of each of the two, the first counts. */
function findParts(r: Reader): Item {
  const item: Item = {};
  for (const outer = r.enter(); r.more(outer); ) {
    const tag = r.tag();
    if (tag === ((3 << 3) | LEN)) item.payload ??= r.pos;
    if (tag === ((2 << 3) | VARINT) && item.number === undefined) item.number = UINT32.read(r);
    else r.skip(tag);
  }
  return item;
}

function readItem(plan: Plan, r: Reader, message: Properties): void {
  const { start } = r;
  const { number = 0, payload } = GROUP.read(r, { read: findParts } as Codec<Item>);
  const after = r.pos;
  const tag = tagOf(number, LEN);
  const read = tag >>> 3 === number ? readerOf(plan, tag) : undefined;
  if (read && payload !== undefined) {
    r.pos = payload;
    read(r, message, tag);
    r.pos = after;
  } else if (!r.options?.discardUnknown) {
    keepUnknown(message, r.input.slice(start, after));
  }
}

function writeItems({ writers }: Plan, w: Writer, message: Properties): void {
  for (const { slot } of writers) {
    const { field } = slot;
    const value = message[field.name] as Message | undefined;
    if (value === undefined) continue;
    try {
      w.tag(1, START_GROUP);
      UINT32.write(w, 2, field.number, ALWAYS);
      w.message(3, field.type as Codec, value);
      w.tag(1, END_GROUP);
    } catch (error) {
      throw under(`#${field.number}`, error);
    }
  }
  w.unknown(message.$unknown);
}

export const MESSAGE_SET: Behavior = {
  amend: (plan) => setReader(plan, tagOf(1, START_GROUP), (r, message) => readItem(plan, r, message)),
  read: (plan, r, message) => ORDINARY.read(plan, r, message),
  write: writeItems,
};
