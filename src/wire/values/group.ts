import { END_GROUP, START_GROUP } from "../constants.ts";
import { under } from "../error-path.ts";
import { isList } from "../kinds.ts";
import type { Reader } from "../reader.ts";
import type { Codec, Message } from "../types.ts";
import { refuseField, type Writer, writeFields } from "../writer.ts";

interface GroupType {
  /** Reads the group whose start tag was just read, merging it into `message` if one is given. */
  read<T extends Message>(r: Reader, codec: Codec<T>, message?: T): T;
  /** Leaves out `undefined`, unless given `ALWAYS`. */
  write<T extends Message>(w: Writer, number: number, codec: Codec<T>, value: T | undefined, always?: boolean): void;
  /** Writes a repeated group. */
  writeList<T extends Message>(w: Writer, number: number, codec: Codec<T>, list: readonly T[]): void;
}

function writeGroup<T extends Message>(w: Writer, number: number, codec: Codec<T>, message: T): void {
  w.tag(number, START_GROUP);
  writeFields(w, number, codec, message);
  w.tag(number, END_GROUP);
}

/** Reads and writes a group: a message between a start tag and an end tag. Editions call it delimited encoding. */
export const GROUP: GroupType = {
  read(r, codec, message) {
    const { end, bareDepth } = r;
    r.pos = r.start;
    const tag = r.tag();
    const first = r.pos;
    // Skipping finds the end tag, so that the codec can read what lies before it as it reads any message.
    r.skip(tag);
    const after = r.pos;
    r.end = r.start;
    r.pos = first;
    r.bareDepth = r.depth;
    const result = codec.read(r, message);
    r.pos = after;
    r.end = end;
    r.bareDepth = bareDepth;
    return result;
  },

  write(w, number, codec, value, always) {
    if (value !== undefined || always) writeGroup(w, number, codec, value as NonNullable<typeof value>);
  },

  writeList(w, number, codec, list) {
    if (!isList(list)) refuseField(number, "an array", list);
    let index = 0;
    try {
      for (; index < list.length; index++) writeGroup(w, number, codec, list[index]);
    } catch (error) {
      throw under(`#${number}[${index}]`, error);
    }
  },
};
