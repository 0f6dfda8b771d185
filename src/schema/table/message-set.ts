// The option `message_set_wire_format`: each extension is a group 1, with its number in field 2 and its message in 3.
import { ALWAYS, END_GROUP, LEN, START_GROUP, VARINT } from "../../wire/constants.ts";
import { under } from "../../wire/errors.ts";
import type { Properties } from "../../wire/fields.ts";
import { GROUP } from "../../wire/proto2.ts";
import type { Reader } from "../../wire/reader.ts";
import { UINT32 } from "../../wire/scalars.ts";
import type { Codec, Message } from "../../wire/types.ts";
import type { Writer } from "../../wire/writer.ts";
import type { Behavior } from "./codec.ts";
import { MESSAGE } from "./kinds.ts";
import { type Plan, stepAt, tagOf } from "./plan.ts";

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

function readItem(r: Reader, message: Properties, tag: number, plan: Plan): void {
  if (tag !== tagOf(1, START_GROUP)) {
    r.unknown(message);
    return;
  }
  const { start } = r;
  const { number = 0, payload } = GROUP.read(r, { read: findParts } as Codec<Item>);
  const step = stepAt(plan, tagOf(number, LEN));
  if (step?.number !== number || step.kind !== MESSAGE || payload === undefined) {
    r.keep(message, start);
    return;
  }
  const after = r.pos;
  r.pos = payload;
  r.mayBePartial = true;
  message[step.property] = step.codec.read(r, message[step.property] as Message);
  r.pos = after;
}

function writeItems({ writings }: Plan, w: Writer, message: Properties): void {
  w.mayBePartial = true;
  for (const { slot } of writings) {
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

export const MESSAGE_SET: Behavior = { readOther: readItem, write: writeItems };
