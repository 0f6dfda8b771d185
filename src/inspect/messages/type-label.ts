import { DatasetMetadata, DatasetOptions } from "../../messages/index.ts";
import { shortName } from "../../wire/fields.ts";
import type { Codec } from "../../wire/types.ts";

/** A type's name without its package, as the library exports it but with dots: `Summary.Value`. */
export function typeLabel(codec: Codec): string {
  if (codec === DatasetOptions) return "DatasetOptions";
  return codec === DatasetMetadata ? "DatasetMetadata" : shortName(codec);
}
