// The rules that only proto2 and the editions have: closed enums, groups and required fields.

import { ALWAYS, END_GROUP, START_GROUP } from "./constants.ts";
import { shortName, show, under } from "./errors.ts";
import { isCodec, member, type Properties, reachableFrom } from "./fields.ts";
import { isList } from "./kinds.ts";
import { enterRun, push, writeRun } from "./lists.ts";
import { MAP } from "./map.ts";
import { keepUnknown, type Reader } from "./reader.ts";
import { closedRules } from "./rules.ts";
import { ENUM } from "./scalars.ts";
import type { Codec, Enum, Field, Message, Oneof, PartialOptions, Scalar } from "./types.ts";
import { refuseField, Writer, writeFields } from "./writer.ts";

/** Reads and writes an enum of proto2, whose fields hold only the numbers that it lists. */
export interface ClosedEnum extends Scalar<number> {
  /** Whether the value of the tag just read is listed, and so for `read` to take. If not, it goes to `$unknown`. */
  accepts(reader: Reader, message: Message): boolean;
  /** Reads a packed run, or one unpacked value, onto a list. Numbers that are not listed go to `$unknown`. */
  readList(reader: Reader, list: number[], message: Message): number[];
  /** Reads a map's entry. If its value is not listed, the whole entry goes to `$unknown`. */
  readEntry<Key>(reader: Reader, keyType: Scalar<Key>, map: Map<Key, number>, message: Message): void;
  /** Writes a list as one run. */
  writeList(writer: Writer, number: number, list: number[]): void;
}

function unpacked(number: number, value: number): Uint8Array {
  const w = new Writer();
  ENUM.write(w, number, value, ALWAYS);
  return w.finish();
}

/**
 * Makes the reader and writer of a closed enum, from its numbers by name.
 * @__NO_SIDE_EFFECTS__
 */
export function closedEnum(values: Enum): ClosedEnum {
  const rules = closedRules(values);
  const type: Scalar<number> = {
    ...ENUM,
    ...rules,
    write(w, number, value, always) {
      if (!rules.fits(value)) refuseField(number, rules.name, value);
      ENUM.write(w, number, value, always);
    },
  };
  return {
    ...type,
    accepts(r, message) {
      const { pos } = r;
      const isAccepted = type.fits(ENUM.read(r));
      r.pos = pos;
      if (!isAccepted) r.unknown(message);
      return isAccepted;
    },
    readList(r, list, message) {
      const number = r.tagAgain() >>> 3;
      const outer = enterRun(r);
      while (r.pos < r.end) {
        const value = ENUM.read(r);
        if (type.fits(value)) list = push(value, list);
        else if (!r.options?.discardUnknown) keepUnknown(message, unpacked(number, value));
      }
      r.end = outer;
      return list;
    },
    readEntry(r, keyType, map, message) {
      const { start } = r;
      const entry: typeof map = new Map();
      MAP.read(r, keyType, ENUM, entry);
      const [[key, value]] = entry;
      if (type.fits(value)) map.set(key, value);
      else r.keep(message, start);
    },
    writeList: (w, number, list) => writeRun(w, number, type, list),
  };
}

type GroupType = {
  /** Reads the group whose start tag was just read, merging it into `message` if one is given. */
  read<T extends Message>(r: Reader, codec: Codec<T>, message?: T): T;
  /** Leaves out `undefined`, unless given `ALWAYS`. */
  write<T extends Message>(w: Writer, number: number, codec: Codec<T>, value: T | undefined, always?: boolean): void;
  /** Writes a repeated group. */
  writeList<T extends Message>(w: Writer, number: number, codec: Codec<T>, list: readonly T[]): void;
};

function writeGroup<T extends Message>(w: Writer, number: number, codec: Codec<T>, message: T): void {
  w.tag(number, START_GROUP);
  writeFields(w, number, codec, message);
  w.tag(number, END_GROUP);
}

/** Reads and writes a group: a message between a start tag and an end tag. Editions call it delimited encoding. */
export const GROUP: GroupType = {
  read(r, codec, message) {
    const { end, bareDepth } = r;
    const tag = r.tagAgain();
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

// A message may come in several parts, so only the whole value tells whether a required field is missing.

type FaultClass = new (code: "BAD_VALUE" | "TOO_LARGE", reason: string, path: string) => Error;

const LACKS_REQUIRED = "expected a value for this required field, found none (option allowPartial takes that)";

/** Marks a codec and all that it holds, going from each required field up through its holders. */
function markCodecs(root: Codec): boolean {
  const holders = new Map([...reachableFrom([root])].map((codec) => [codec, [] as Codec[]]));
  const marked = new Set<Codec>();
  for (const codec of holders.keys()) {
    for (const { type, required } of codec.fields) {
      if (required) marked.add(codec);
      if (isCodec(type)) holders.get(type)?.push(codec);
    }
  }
  for (const codec of marked) for (const holder of holders.get(codec) ?? []) marked.add(holder);
  for (const codec of holders.keys()) codec.holdsRequired = marked.has(codec);
  return marked.has(root);
}

/** Whether a message or one inside it has a required field. */
export function hasRequired(codec: Codec): boolean {
  return codec.holdsRequired ?? markCodecs(codec);
}

function missingInMessage(codec: Codec, message: Properties): string | undefined {
  for (const field of codec.fields) {
    const { name, oneof } = field;
    const path = missingInField(field, oneof ? member(message[oneof] as Oneof, name) : message[name]);
    if (path !== undefined) return `.${name}${path}`;
  }
  return undefined;
}

function missingInField({ type, required, repeated, mapKey }: Field, value: unknown): string | undefined {
  if (value === undefined) return required ? "" : undefined;
  if (!isCodec(type) || !hasRequired(type)) return undefined;
  if (!repeated && !mapKey) return missingInMessage(type, value as Properties);
  for (const [key, item] of (value as Properties[] | Map<unknown, Properties>).entries()) {
    const path = missingInMessage(type, item);
    if (path !== undefined) return `[${show(key)}]${path}`;
  }
  return undefined;
}

/** @internal Whether a message that was just read or written may lack a required field. */
export function needsCheck(codec: Codec, { mayBePartial }: Reader | Writer): boolean {
  return codec.reportsRequired ? mayBePartial : codec.holdsRequired !== false;
}

/** Throws a `Fault` with the path of the first required field that a message lacks, unless the options allow that. */
export function checkRequired(
  codec: Codec,
  message: Message,
  options: PartialOptions | undefined,
  Fault: FaultClass,
): void {
  if (options?.allowPartial || !hasRequired(codec)) return;
  let path: string | undefined;
  try {
    path = missingInMessage(codec, message as Properties);
  } catch (error) {
    throw error instanceof RangeError ? new Fault("TOO_LARGE", error.message, shortName(codec)) : error;
  }
  if (path !== undefined) throw new Fault("BAD_VALUE", LACKS_REQUIRED, shortName(codec) + path);
}
