import { chooseOption } from "./checks.ts";

/** TensorFlow's names for its compressions. The empty string is none. */
export type Compression = "" | "GZIP" | "ZLIB" | "SNAPPY";
/** A compression as an option. Letter case does not matter. */
export type CompressionOption = Compression | "NONE" | Lowercase<Compression | "NONE">;

export function compressionOption(
  given: unknown,
  choices: readonly Compression[] = ["GZIP", "ZLIB", "SNAPPY"],
): Compression {
  const choice = given === "" ? given : chooseOption("compression", ["NONE", ...choices], given);
  return choice === "NONE" ? "" : choice;
}
