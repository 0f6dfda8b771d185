// The types that --type and --schema name.

import { readFile } from "node:fs/promises";
import { FileError, placed } from "../files/file-error.ts";
import { onDisk } from "../fs/errors.ts";
import { encodingOf } from "../inspect/messages/detect.ts";
import { commonTypes, typeLabel } from "../inspect/messages/types.ts";
import { allCodecs } from "../reflect/codec-for.ts";
import { readDeclarations, type Schema, schemaOf } from "../schema/codecs-from.ts";
import type { Declarations } from "../schema/declarations.ts";
import { show } from "../wire/errors.ts";
import type { Codec } from "../wire/types.ts";
import { UsageError } from "./errors.ts";
import type { Options } from "./options.ts";

/** What --type and --schema come to. */
export interface Types {
  type?: Codec | "bytes";
  /** Finds what an `Any` holds. */
  types?: Schema["codecFor"];
}

interface Named {
  typeName: string;
  label: string;
  codec(): Codec;
}

function fold(name: string): string {
  return name.toLowerCase().replaceAll("_", ".");
}

function namedOf(codec: Codec): Named {
  return { typeName: codec.typeName, label: typeLabel(codec), codec: () => codec };
}

/** The types with this full name, this short name or this ending, in any letter case. */
function matchesOf(name: string, among: Named[]): Named[] {
  const wanted = fold(name);
  const tests: ((each: Named) => boolean)[] = [
    ({ typeName }) => typeName === name,
    ({ typeName }) => fold(typeName) === wanted,
    ({ typeName }) => fold(typeName) === `tensorflow.${wanted}`,
    ({ label }) => fold(label) === wanted,
    ({ typeName }) => fold(typeName).endsWith(`.${wanted}`),
  ];
  return tests.map((test) => among.filter(test)).find(({ length }) => length > 0) ?? [];
}

/** Looks among the schema's types first. */
export function codecNamed(given: string, own: Named[] = []): Codec {
  const name = given.replace(/^.*\/|^\./, "");
  const shipped = [...allCodecs().values()].map(namedOf);
  const groups = [own, commonTypes().map(namedOf), shipped];
  const matches = groups.map((group) => matchesOf(name, group)).find(({ length }) => length > 0) ?? [];
  if (matches.length === 1) return matches[0].codec();
  if (matches.length > 1) {
    throw new UsageError(`--type ${given} could be ${matches.map(({ typeName }) => typeName).join(" or ")}`);
  }
  const similar = (own.length > 0 ? own : shipped)
    .map(({ label }) => label)
    .filter((label) => fold(label).includes(fold(name).replaceAll(".", "").slice(0, 5)))
    .sort((a, b) => a.length - b.length);
  const hint = similar.length > 0 ? `; similar names: ${similar.slice(0, 5).join(", ")}` : "";
  throw new UsageError(`no message type is called ${show(given)}${hint}`);
}

export const HOW_TO_COMPILE = "make one from a .proto file with protoc --include_imports -o FILE";

/** What the descriptor set in a file declares. */
export function declarationsIn(bytes: Uint8Array): Declarations {
  if (bytes.length === 0 || encodingOf(bytes) === "binary") return readDeclarations(bytes);
  throw new FileError("BAD_FORMAT", `expected a descriptor set, found text (${HOW_TO_COMPILE})`);
}

export async function typesOf({ type, schema: path }: Options): Promise<Types> {
  const isBytes = type?.toLowerCase() === "bytes";
  if (path === undefined) return type === undefined ? {} : { type: isBytes ? "bytes" : codecNamed(type) };
  if (isBytes) throw new UsageError("--type bytes uses no --schema");
  try {
    const schema = schemaOf(declarationsIn(await onDisk(path, readFile(path))));
    const own = schema.messageNames.map((name) => ({ typeName: name, label: name, codec: () => schema.message(name) }));
    if (type !== undefined) return { type: codecNamed(type, own), types: schema.codecFor };
    throw new UsageError(`--schema needs --type, such as ${schema.messageNames.slice(0, 5).join(", ")}`);
  } catch (error) {
    throw placed(error, { file: path });
  }
}
