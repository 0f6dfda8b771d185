import type { Codec, FieldType } from "./types.ts";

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
