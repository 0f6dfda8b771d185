export type { Codec, Message } from "../wire/types.ts";
export { checkCodec } from "./check-codec.ts";
export { codecsFrom, type Schema } from "./codecs-from.ts";
export * from "./descriptors/index.ts";
export { type MessageTable, messageFrom } from "./message-from.ts";
export type { MessageOf } from "./message-of.ts";
export { select } from "./select.ts";
export type { Selected } from "./selected.ts";
