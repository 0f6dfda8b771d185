// The one loop that reads every table-made message. It calls what a serializer would, so the two agree on every input.

import { member, type Properties } from "../../wire/fields.ts";
import { push, readPlainList, readTypedList } from "../../wire/lists.ts";
import { MAP } from "../../wire/map.ts";
import { type ClosedEnum, GROUP } from "../../wire/proto2.ts";
import type { Reader } from "../../wire/reader.ts";
import { ENUM } from "../../wire/scalars.ts";
import type { Codec, ListFormat, Message, Oneof, Scalar } from "../../wire/types.ts";
import {
  CLOSED_ENUM,
  CLOSED_ENUMS,
  ENTRIES,
  GROUP_MESSAGE,
  MESSAGE,
  MESSAGES,
  NUMBERS,
  SCALAR,
  SMALL_VALUES,
  TEXTS,
} from "./kinds.ts";
import { type Plan, type Step, stepAt } from "./plan.ts";

/** What a field that comes again adds to. */
function earlierValue({ property, case: name }: Step, message: Properties): unknown {
  return name === undefined ? message[property] : member(message[property] as Oneof | undefined, name);
}

/** Reads the messages of a list for as long as they follow one another. */
function readMessages(codec: Codec, r: Reader, tag: number, earlier: Message[] | undefined): Message[] {
  const list = earlier === undefined ? [codec.read(r)] : push(codec.read(r), earlier);
  while (r.repeats(tag)) list.push(codec.read(r));
  return list;
}

function readTexts(scalar: Scalar, r: Reader, tag: number, earlier: unknown[] | undefined): unknown[] {
  const list = earlier === undefined ? [scalar.read(r)] : push(scalar.read(r), earlier);
  while (r.repeats(tag)) list.push(scalar.read(r));
  return list;
}

function readEntries(step: Step, r: Reader, tag: number, message: Properties, map = new Map()): unknown {
  const { key, codec, scalar } = step;
  do {
    if (step.isClosed) (scalar as ClosedEnum).readEntry(r, key, map, message);
    else MAP.read(r, key, codec ?? scalar, map);
  } while (r.repeats(tag));
  return map;
}

/** Reads a field that adds to its `earlier` value, if it has one, and returns the sum. */
function readOtherKind(step: Step, r: Reader, tag: number, message: Properties, earlier: never): unknown {
  const { codec, scalar } = step;
  switch (step.kind) {
    case MESSAGES:
      return readMessages(codec, r, tag, earlier);
    case NUMBERS:
      return readTypedList(r, scalar.list as ListFormat, earlier ?? scalar.list?.empty);
    case TEXTS:
      return readTexts(scalar, r, tag, earlier);
    case ENTRIES:
      return readEntries(step, r, tag, message, earlier);
    case SMALL_VALUES:
      return readPlainList(r, scalar, earlier ?? []);
    case CLOSED_ENUMS:
      return (scalar as ClosedEnum).readList(r, earlier ?? [], message);
    case GROUP_MESSAGE:
      return GROUP.read(r, codec, earlier);
    default:
      return push(GROUP.read(r, codec), earlier ?? []);
  }
}

/**
 * Returns the mask `seen`, with the bits of the fields read. A property that is not in it is still empty.
 * The function is its loop and no more: V8 can leave one ten times slower for good after a surprise outside a hot loop.
 */
function readFields(plan: Plan, r: Reader, outer: number, message: Properties, seen: number): number {
  while (r.more(outer)) {
    const tag = r.tag();
    const step = stepAt(plan, tag);
    if (step === undefined) {
      plan.readOther(r, message, tag, plan);
      continue;
    }
    const { kind, bit } = step;
    let value: unknown;
    if (kind === SCALAR) {
      value = step.scalar.read(r);
    } else if (kind === CLOSED_ENUM) {
      value = ENUM.read(r);
      if (!step.scalar.fits(value)) {
        r.unknown(message);
        continue;
      }
    } else {
      const earlier = ((seen & bit) === bit ? earlierValue(step, message) : undefined) as never;
      if (step.hidesRequired) r.mayBePartial = true;
      value = kind === MESSAGE ? step.codec.read(r, earlier) : readOtherKind(step, r, tag, message, earlier);
    }
    step.store(message, step.property, step.case === undefined ? value : { case: step.case, value });
    seen |= bit;
  }
  return seen;
}

/** Makes the arrays and maps whose fields did not come. */
function addCollections({ collections }: Plan, message: Properties, seen: number): void {
  for (let i = 0; i < collections.length; i++) {
    const step = collections[i];
    const isAbsent = step.bit === 0 ? message[step.property] === undefined : (seen & step.bit) === 0;
    if (isAbsent) step.store(message, step.property, step.kind === ENTRIES ? new Map() : []);
  }
}

export function readMessage(plan: Plan, r: Reader, given: Properties | undefined): Properties {
  const message = given ?? plan.copy(plan.template);
  const seen = readFields(plan, r, r.enter(), message, given === undefined ? 0 : -1);
  if (plan.collections.length > 0) addCollections(plan, message, seen);
  if ((seen & plan.requiredBits) !== plan.requiredBits) r.mayBePartial = true;
  return message;
}
