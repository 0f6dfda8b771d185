// The one loop that writes every table-made message.

import { ALWAYS } from "../../wire/constants.ts";
import { writePacked } from "../../wire/fast/write-numbers.ts";
import { type Properties, propertyOf } from "../../wire/fields.ts";
import { writeRun } from "../../wire/lists.ts";
import { MAP } from "../../wire/map.ts";
import { GROUP } from "../../wire/proto2.ts";
import type { ListFormat, Message, Oneof } from "../../wire/types.ts";
import { refuseCase, type Writer } from "../../wire/writer.ts";
import {
  CLOSED_ENUM,
  ENTRIES,
  GROUP_MESSAGE,
  GROUP_MESSAGES,
  MESSAGE,
  MESSAGES,
  NUMBERS,
  SCALAR,
  TEXTS,
} from "./kinds.ts";
import type { Plan, Step } from "./plan.ts";

/** Writes the value of a field's property or, for a member of a oneof, its `value`. */
export function writeField(step: Step, w: Writer, value: unknown): void {
  const { number, scalar, codec } = step;
  if (step.hidesRequired) w.mayBePartial = true;
  switch (step.kind) {
    case SCALAR:
    case CLOSED_ENUM:
      scalar.write(w, number, value, step.hasPresence);
      return;
    case MESSAGE:
      w.message(number, codec, value as Message, ALWAYS);
      return;
    case MESSAGES:
      w.repeated(number, codec, value as Message[]);
      return;
    case ENTRIES:
      MAP.write(w, number, step.key, codec ?? scalar, value as Map<unknown, Message>);
      return;
    case GROUP_MESSAGE:
      GROUP.write(w, number, codec, value as Message, ALWAYS);
      return;
    case GROUP_MESSAGES:
      GROUP.writeList(w, number, codec, value as Message[]);
      return;
    default:
      if (step.kind === TEXTS || !step.isPacked) w.repeated(number, scalar, value as unknown[]);
      else if (step.kind === NUMBERS) writePacked(w, number, scalar.list as ListFormat, value);
      else writeRun(w, number, scalar, value as unknown[]);
  }
}

function writeOneof(members: Map<unknown, Step | undefined>, w: Writer, oneof: Oneof | null): void {
  const step = members.get(oneof?.case);
  if (step !== undefined) writeField(step, w, oneof?.value);
  else if (!members.has(oneof?.case)) refuseCase(oneof);
}

function writeProperty(step: Step, w: Writer, value: unknown): void {
  if (value === undefined && step.hasPresence) {
    if (step.isRequired) w.mayBePartial = true;
  } else if (step.members !== undefined) writeOneof(step.members, w, value as Oneof);
  else if (step.kind === SCALAR) step.scalar.write(w, step.number, value, step.hasPresence);
  else writeField(step, w, value);
}

/** Writes the known fields, in the order of their numbers. Returns whether the message may have more properties. */
export function writeKnownFields({ writings }: Plan, w: Writer, message: Properties): boolean {
  let at = 0;
  let mayHaveMore = false;
  // Decoded and created messages have their properties in this order. `for...in` reads them without looking up a name.
  for (const property in message) {
    mayHaveMore = at === writings.length || writings[at].property !== property;
    if (mayHaveMore) break;
    writeProperty(writings[at++], w, message[property]);
  }
  if (at < writings.length) writeByName(writings, at, w, message);
  return mayHaveMore;
}

function writeByName(steps: Step[], first: number, w: Writer, message: Properties): void {
  for (let at = first; at < steps.length; at++) writeProperty(steps[at], w, propertyOf(message, steps[at].slot));
}
