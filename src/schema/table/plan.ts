// A field table, worked out once into what the loops of `read.ts` and `write.ts` need.

import { LEN, START_GROUP } from "../../wire/constants.ts";
import { isCodec, isCollection, layoutOf, type Properties, type Slot, slotOf } from "../../wire/fields.ts";
import { closedEnum, hasRequired } from "../../wire/proto2.ts";
import type { Reader } from "../../wire/reader.ts";
import { rulesOf } from "../../wire/rules.ts";
import {
  BOOL,
  BYTES,
  DOUBLE,
  ENUM,
  FIXED32,
  FIXED64,
  FLOAT,
  INT32,
  INT64,
  SFIXED32,
  SFIXED64,
  SINT32,
  SINT64,
  STRING,
  STRING_KEY,
  UINT32,
  UINT64,
} from "../../wire/scalars.ts";
import type { Codec, Enum, Field, FieldType, Message, Scalar, ScalarType } from "../../wire/types.ts";
import {
  CLOSED_ENUM,
  CLOSED_ENUMS,
  ENTRIES,
  GROUP_MESSAGE,
  GROUP_MESSAGES,
  MESSAGE,
  MESSAGES,
  NUMBERS,
  SCALAR,
  SMALL_VALUES,
  TEXTS,
} from "./kinds.ts";
import { type Copy, countingCopy, countingStore, type Store } from "./sites.ts";

/** Tags below this are looked up in an array. */
const LOW_TAGS = 1024;
/** A mask of this many bits is a small integer in every engine. */
const MOST_BITS = 30;

/** How to read and write one field. All steps have one shape, whatever their kind leaves unused. */
export interface Step {
  readonly slot: Slot;
  readonly kind: number;
  readonly number: number;
  readonly property: string;
  /** The field's name, if it is a member of a oneof. */
  readonly case: string | undefined;
  /** Whether the property is undefined when the field is absent. */
  readonly hasPresence: boolean;
  readonly isRequired: boolean;
  readonly isPacked: boolean;
  readonly isClosed: boolean;
  /** Whether the field may be or hold a message that lacks a required field, with no table to report that. */
  readonly hidesRequired: boolean;
  /** The type of the values: one of the two. */
  readonly scalar: Scalar;
  readonly codec: Codec;
  readonly key: Scalar;
  /** The property's bit in the mask of those that a message has had. It is 0 if none is needed, or none was left. */
  bit: number;
  store: Store;
  /** For the first of a run of a oneof's members, all members by name. Those of other runs map to undefined. */
  members: Map<unknown, Step | undefined> | undefined;
}

export interface Plan {
  /** The empty message, but for the properties that need an array or a map of their own. */
  readonly template: Properties;
  copy: Copy;
  readonly lowTags: (Step | undefined)[];
  readonly highTags: Map<number, Step>;
  /** The fields that need an array or a map. */
  readonly collections: Step[];
  /** The bits of the required fields, or -1 if one has none. */
  readonly requiredBits: number;
  /** Reads a field that the table lacks. */
  readonly readOther: ReadOther;
  /** In the order of the field numbers. The first of a run of a oneof's members stands for the run. */
  readonly writings: Step[];
}

export type ReadOther = (r: Reader, message: Properties, tag: number, plan: Plan) => void;

const SCALARS: Record<ScalarType, Scalar> = {
  bool: BOOL,
  bytes: BYTES,
  double: DOUBLE,
  enum: ENUM,
  fixed32: FIXED32,
  fixed64: FIXED64,
  float: FLOAT,
  int32: INT32,
  int64: INT64,
  sfixed32: SFIXED32,
  sfixed64: SFIXED64,
  sint32: SINT32,
  sint64: SINT64,
  string: STRING,
  uint32: UINT32,
  uint64: UINT64,
};

function scalarOf(type: FieldType): Scalar {
  return SCALARS[rulesOf(type).name];
}

function kindOf({ repeated, mapKey, group, closed }: Field, scalar: Scalar | undefined): number {
  if (mapKey) return ENTRIES;
  if (group) return repeated ? GROUP_MESSAGES : GROUP_MESSAGE;
  if (!scalar) return repeated ? MESSAGES : MESSAGE;
  if (closed) return repeated ? CLOSED_ENUMS : CLOSED_ENUM;
  if (!repeated) return SCALAR;
  if (scalar.list) return NUMBERS;
  return scalar.wireType === LEN ? TEXTS : SMALL_VALUES;
}

export function stepOf(field: Field): Step {
  const slot = slotOf(field);
  const { type, mapKey, closed } = field;
  const scalar = isCodec(type) ? undefined : closed ? closedEnum(type as Enum) : scalarOf(type);
  const step: Step = {
    slot,
    kind: kindOf(field, scalar),
    number: field.number,
    property: slot.property,
    case: field.oneof ? field.name : undefined,
    hasPresence: slot.kind === "oneof" || (slot.kind === "single" && slot.empty === undefined),
    isRequired: field.required === true,
    isClosed: field.closed === true,
    isPacked: field.packed !== false,
    // A map's entry may lack its value, which is then an empty message that nothing has read.
    hidesRequired: isCodec(type) && (!type.reportsRequired || mapKey !== undefined) && hasRequired(type),
    scalar: scalar as Scalar,
    codec: (isCodec(type) ? type : undefined) as Codec,
    key: (mapKey && (mapKey === "string" ? STRING_KEY : scalarOf(mapKey))) as Scalar,
    bit: 0,
    members: undefined,
    store: countingStore((store) => {
      step.store = store;
    }),
  };
  return step;
}

/** The wire types under which a field may come. A list that can be packed has two. */
export function wireTypesOf({ type, repeated, mapKey, group }: Field): number[] {
  if (group) return [START_GROUP];
  const wireType = mapKey || isCodec(type) ? LEN : scalarOf(type).wireType;
  return repeated && wireType !== LEN ? [LEN, wireType] : [wireType];
}

export function tagOf(number: number, wireType: number): number {
  return (number << 3) | wireType;
}

export function stepAt({ lowTags, highTags }: Plan, tag: number): Step | undefined {
  return tag >= 0 && tag < lowTags.length ? lowTags[tag] : highTags.get(tag);
}

/** Gives a bit to each property whose earlier value counts, required fields first. */
function giveBits(steps: Step[]): void {
  const bits = new Map<string, number>();
  const merges = steps.filter(({ kind }) => kind >= MESSAGE);
  for (const { property } of [...steps.filter(({ isRequired }) => isRequired), ...merges]) {
    if (!bits.has(property) && bits.size < MOST_BITS) bits.set(property, 1 << bits.size);
  }
  for (const step of steps) step.bit = bits.get(step.property) ?? 0;
}

function writingsOf(steps: Step[]): Step[] {
  const writings: Step[] = [];
  for (const step of steps) {
    if (writings.at(-1)?.property !== step.property) {
      const members = step.case === undefined ? undefined : steps.filter(({ property }) => property === step.property);
      step.members = members && new Map(members.map((member) => [member.case, undefined]));
      writings.push(step);
    }
    writings.at(-1)?.members?.set(step.case, step);
  }
  return writings;
}

/** `more` is what each message has besides its fields. */
export function planOf(codec: Codec, readOther: ReadOther, more?: Message): Plan {
  const steps = codec.fields.map(stepOf);
  giveBits(steps);
  const plan: Plan = {
    template: { ...layoutOf(codec).template, ...more },
    copy: countingCopy((copy) => {
      plan.copy = copy;
    }),
    lowTags: [],
    highTags: new Map(),
    collections: steps.filter(({ slot }) => isCollection(slot)),
    requiredBits: steps.reduce((bits, { isRequired, bit }) => (isRequired ? bits | (bit || -1) : bits), 0),
    readOther,
    writings: writingsOf(steps),
  };
  for (const step of steps) {
    for (const wireType of wireTypesOf(step.slot.field)) {
      const tag = tagOf(step.number, wireType);
      if (tag < 0 || tag >= LOW_TAGS) plan.highTags.set(tag, step);
      else {
        while (plan.lowTags.length <= tag) plan.lowTags.push(undefined);
        plan.lowTags[tag] = step;
      }
    }
  }
  return plan;
}
