import { defineMessage, type FieldRow, type MessageDefinition } from "../../wire/define.ts";
import type { Properties } from "../../wire/fields.ts";
import type { Codec, Field, JsonForm, Message } from "../../wire/types.ts";
import type { Writer } from "../../wire/writer.ts";
import { checkTable } from "./check.ts";
import { type Plan, planOf, type ReadOther } from "./plan.ts";
import { readMessage } from "./read.ts";
import { writeKnownFields } from "./write.ts";

/** What special kinds of message do in their own way. */
export interface Behavior {
  /** What each message has besides its fields. */
  readonly more?: Message;
  readonly readOther: ReadOther;
  write(plan: Plan, w: Writer, message: Properties): void;
}

export const ORDINARY: Behavior = {
  readOther: (r, message) => r.unknown(message),
  write(plan, w, message) {
    if (writeKnownFields(plan, w, message)) w.unknown(message.$unknown);
  },
};

function rowsOf(fields: readonly Field[]): Record<string, FieldRow> {
  const sorted = [...fields].sort((a, b) => a.number - b.number);
  return Object.fromEntries(sorted.map(({ number, name, type, ...more }) => [name, [number, type, more]]));
}

/** Makes a codec from its fields. They are asked for and checked on first use, when all the messages they name exist. */
export function tableCodec(
  { typeName, reservedNames, json }: Pick<MessageDefinition<never>, "typeName" | "reservedNames" | "json">,
  getFields: () => readonly Field[],
  behavior = ORDINARY,
): Codec {
  let plan: Plan | undefined;

  function fields(): Record<string, FieldRow> {
    const list = getFields();
    checkTable(typeName, list);
    return rowsOf(list);
  }

  function makePlan(): Plan {
    plan = planOf(codec, behavior.readOther, behavior.more);
    return plan;
  }

  const codec = defineMessage<Properties>({
    typeName,
    reservedNames,
    json: json as JsonForm<Properties> | undefined,
    fields,
    reportsRequired: true,
    read: (r, message) => readMessage(plan ?? makePlan(), r, message),
    write: (w, message) => behavior.write(plan ?? makePlan(), w, message),
  }) as Codec;
  return codec;
}
