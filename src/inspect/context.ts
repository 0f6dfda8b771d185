import type { ReadOptions } from "../files/io/source.ts";
import type { AnyOptions } from "../reflect/any-types.ts";
import { codecFor } from "../reflect/codec-for.ts";
import type { Codec, DepthOptions } from "../wire/types.ts";

export const ENCODINGS = ["binary", "json", "text"] as const;
/** How a message is written in a file. */
export type Encoding = (typeof ENCODINGS)[number];

/** How far some long work has come. */
export interface InspectProgress {
  file: string;
  unit?: "byte" | "tensor" | "element";
  done?: number;
  total?: number | undefined;
}

/** The settings of one look at some files. */
export interface Context {
  /** The limits and the signal. Every call of a reader or a decoder takes them. */
  limits: ReadOptions & DepthOptions;
  /** The type of messages and records, in place of detecting it. `bytes` stands for none. */
  type?: Codec | "bytes" | undefined;
  /** Types that an `Any` may hold, besides those that we ship. */
  types?: AnyOptions["types"];
  /** Takes a file for a message in this encoding, whatever it looks like. */
  from?: Encoding | undefined;
  /** Takes any bytes that parse for a message without a type. */
  isRaw?: boolean;
  /** Passes over names that a message's type does not have. */
  ignoreUnknown?: boolean;
  /** Looks into every record. */
  all?: boolean | undefined;
  allowUnfinished?: boolean | undefined;
  /** Telling what an item of a folder is can take a read of all of it. Those after so many are only named. */
  mostItems?: number | undefined;
  onProgress?: ((progress: InspectProgress) => void) | undefined;
}

/** The type that the user named, if it is a message's. */
export function namedCodec({ type }: Context): Codec | undefined {
  return type === "bytes" ? undefined : type;
}

/** The options for JSON and text format, which have to look into an `Any`. */
export function anyOptions({ limits, types = [] }: Context): AnyOptions {
  const own = typeof types === "function" ? types : (name: string) => types.find(({ typeName }) => typeName === name);
  return { maxDepth: limits.maxDepth, types: (name) => own(name) ?? codecFor(name) };
}
