import { DatasetMetadata, DatasetOptions } from "../../messages/index.ts";
import { allCodecs } from "../../reflect/codec-for.ts";
import { show } from "../../wire/errors.ts";
import { shortName } from "../../wire/fields.ts";
import type { Codec } from "../../wire/types.ts";
import { UsageError } from "../errors.ts";
import type { Options } from "../options.ts";

/** A type's name without its package, as the library exports it but with dots: `Summary.Value`. */
export function typeLabel(codec: Codec): string {
  if (codec === DatasetOptions) return "DatasetOptions";
  return codec === DatasetMetadata ? "DatasetMetadata" : shortName(codec);
}

function fold(name: string): string {
  return name.toLowerCase().replaceAll("_", ".");
}

/** The type with this full name, this short name or this ending, in any letter case. */
export function codecNamed(name: string): Codec {
  const codecs = [...allCodecs().values()];
  const wanted = fold(name.replace(/^.*\/|^\./, ""));
  const tests = [
    (codec: Codec) => fold(codec.typeName) === wanted,
    (codec: Codec) => fold(codec.typeName) === `tensorflow.${wanted}`,
    (codec: Codec) => fold(typeLabel(codec)) === wanted,
    (codec: Codec) => fold(codec.typeName).endsWith(`.${wanted}`),
  ];
  const matches = tests.map((test) => codecs.filter(test)).find(({ length }) => length > 0) ?? [];
  if (matches.length === 1) return matches[0];
  if (matches.length > 1) {
    throw new UsageError(`--type ${name} could be ${matches.map(({ typeName }) => typeName).join(" or ")}`);
  }
  const similar = codecs
    .map(typeLabel)
    .filter((label) => fold(label).includes(wanted.replaceAll(".", "").slice(0, 5)))
    .sort((a, b) => a.length - b.length);
  const hint = similar.length > 0 ? `; similar names: ${similar.slice(0, 5).join(", ")}` : "";
  throw new UsageError(`no message type is called ${show(name)}${hint}`);
}

/** The type that --type names, unless that is `bytes`, which stands for none. */
export function namedType({ type }: Options): Codec | undefined {
  return type === undefined || fold(type) === "bytes" ? undefined : codecNamed(type);
}
