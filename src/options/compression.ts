import { oneOf, type Rule } from "./options.ts";

/** TensorFlow's names for its compressions. The empty string is none. */
export type Compression = "" | "GZIP" | "ZLIB" | "SNAPPY";
/** A compression as an option. Letter case does not matter. */
export type CompressionOption = Compression | "NONE" | Lowercase<Compression | "NONE">;

/** @__NO_SIDE_EFFECTS__ */
export function compressionAmong(choices: readonly Compression[]): Rule<Compression> {
  return (given, name) => {
    const choice = given === "" ? given : oneOf(["NONE", ...choices])(given, name);
    return choice === "NONE" ? "" : choice;
  };
}

export const anyCompression: Rule<Compression> = compressionAmong(["GZIP", "ZLIB", "SNAPPY"]);
