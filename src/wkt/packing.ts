import { refuseValue } from "../wire/errors.ts";
import { checkCodecArgument } from "../wire/fields.ts";
import type { Codec, DecodeOptions, EncodeOptions, Message } from "../wire/types.ts";
import type { Any } from "./any.ts";

/** The full name at the end of a type URL, or undefined for text that is no such URL. */
export function typeNameIn(typeUrl: string): string | undefined {
  return typeUrl.includes("/") ? typeUrl.slice(typeUrl.lastIndexOf("/") + 1) : undefined;
}

/** Encodes a message into an `Any`. */
export function packAny<T extends Message>(codec: Codec<T>, message: T, options?: EncodeOptions): Any {
  checkCodecArgument(codec);
  return { typeUrl: `type.googleapis.com/${codec.typeName}`, value: codec.encode(message, options) };
}

/** Decodes the message in an `Any`. It gives undefined if that is of another type, or if the `Any` is absent. */
export function unpackAny<T extends Message>(codec: Codec<T>, any: Any | undefined, options?: DecodeOptions): T | undefined {
  checkCodecArgument(codec);
  if (any === undefined) return undefined;
  if (typeof any?.typeUrl !== "string") refuseValue("any", "an Any", any);
  return typeNameIn(any.typeUrl) === codec.typeName ? codec.decode(any.value, options) : undefined;
}
