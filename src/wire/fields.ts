import { refuseValue } from "./errors.ts";
import type { Codec, Field, FieldType, Oneof } from "./types.ts";

/** A codec's name without its package, which starts every path in an error. */
export function shortName(codec: Codec): string {
  return codec.typeName.replace(/^([a-z]\w*\.)+/, "");
}

export function isCodec(type: FieldType): type is Codec {
  return typeof (type as Codec).read === "function";
}

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, "_$&").toLowerCase();
}

/** Whether a singular scalar is `undefined` when absent, and so differs from its zero. */
export function hasPresence(field: Field): boolean {
  return field.optional === true || field.required === true;
}

/** These codecs and all that their fields lead to. */
export function reachableFrom(roots: readonly Codec[]): Set<Codec> {
  const found = new Set(roots);
  for (const { fields } of found) for (const { type } of fields) if (isCodec(type)) found.add(type);
  return found;
}

/** Functions take the codec first, which is easy to forget. */
export function checkCodecArgument(codec: Codec): void {
  if (typeof codec?.decode !== "function")
    refuseValue("codec", "a codec, such as Example, as the first argument", codec);
}

/** The value of a oneof if `name` is the member set, so that a message that comes twice is merged. */
export function member<O extends Oneof, Name extends O["case"]>(
  oneof: O | undefined,
  name: Name,
): Extract<O, { case: Name }>["value"] | undefined {
  return oneof?.case === name ? oneof.value : undefined;
}
