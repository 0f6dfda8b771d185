import { toJson } from "../../reflect/json/to-json.ts";
import { toText } from "../../reflect/text/to-text.ts";
import type { Codec, JsonValue, Message } from "../../wire/types.ts";
import { anyOptions, type Context } from "../context.ts";

/** A message whole: as text format for a person, and as ProtoJSON. */
export function messageContent(codec: Codec, message: Message, context: Context): { lines: string[]; json: JsonValue } {
  const options = anyOptions(context);
  const text = toText(codec, message, { ...options, showUnknown: true });
  return { lines: text.trimEnd().split("\n"), json: toJson(codec, message, options) };
}
