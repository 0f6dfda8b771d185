import { DecodeError } from "../wire/errors.ts";
import { reachableFrom } from "../wire/fields.ts";
import type { Codec, DepthOptions } from "../wire/types.ts";
import { typeNameIn } from "../wkt/packing.ts";

export interface AnyOptions extends DepthOptions {
  /**
   * The types that an `Any` may hold, as a list or as a lookup such as `codecFor`. The types that the
   * message's own fields lead to are always known.
   */
  types?: readonly Codec[] | ((typeName: string) => Codec | undefined);
}

/** These codecs and all that their fields lead to, by type name. */
export function reachableCodecs(roots: readonly Codec[]): Map<string, Codec> {
  const found = new Map(roots.map((codec) => [codec.typeName, codec]));
  for (const codec of reachableFrom(roots)) if (!found.has(codec.typeName)) found.set(codec.typeName, codec);
  return found;
}

export function isAny(codec: Codec): boolean {
  return codec.typeName === "google.protobuf.Any";
}

/** Makes the function that finds the codec for an `Any`'s type URL. */
export function anyResolver(root: Codec, types: AnyOptions["types"] = []): (typeUrl: string) => Codec | undefined {
  let known: Map<string, Codec> | undefined;
  return (typeUrl) => {
    const typeName = typeNameIn(typeUrl);
    if (typeName === undefined) return undefined;
    known ??= reachableCodecs(typeof types === "function" ? [root] : [root, ...types]);
    return (typeof types === "function" ? types(typeName) : undefined) ?? known.get(typeName);
  };
}

/** Tries bytes as a message. Printers show those that turn out to be none as bytes. */
export function unlessMalformed<T>(decode: () => T): T | undefined {
  try {
    return decode();
  } catch (error) {
    if (error instanceof DecodeError) return undefined;
    throw error;
  }
}
