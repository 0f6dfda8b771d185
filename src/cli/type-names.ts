import { typeLabel } from "../inspect/messages/type-label.ts";
import { allCodecs } from "../reflect/codec-for.ts";
import { show } from "../wire/errors.ts";
import type { Codec } from "../wire/types.ts";
import { UsageError } from "./errors.ts";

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
