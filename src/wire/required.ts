// proto2's `required`. A message may come in several parts, so only the whole value tells whether a field is missing.
import { show } from "./errors.ts";
import { isCodec, reachableFrom, shortName } from "./fields.ts";
import type { Properties } from "./layout.ts";
import type { Codec, Field, Message, Oneof, PartialOptions } from "./types.ts";

export const LACKS_REQUIRED = "expected a value for this required field, found none (option allowPartial takes that)";

/** Sets `hasRequired` on a codec and on all that it holds, going from each required field up through its holders. */
function markCodecs(root: Codec): boolean {
  const holders = new Map([...reachableFrom([root])].map((codec) => [codec, [] as Codec[]]));
  const marked = new Set<Codec>();
  for (const codec of holders.keys()) {
    for (const { type, required } of codec.fields) {
      if (required) marked.add(codec);
      if (isCodec(type)) holders.get(type)?.push(codec);
    }
  }
  for (const codec of marked) for (const holder of holders.get(codec) ?? []) marked.add(holder);
  for (const codec of holders.keys()) codec.hasRequired = marked.has(codec);
  return marked.has(root);
}

function hasRequired(codec: Codec): boolean {
  return codec.hasRequired ?? markCodecs(codec);
}

function missingInMessage(codec: Codec, message: Properties): string | undefined {
  for (const field of codec.fields) {
    const path = missingInField(field, message[field.oneof ?? field.name]);
    if (path !== undefined) return `.${field.name}${path}`;
  }
  return undefined;
}

function missingInField({ name, type, required, oneof, repeated, mapKey }: Field, value: unknown): string | undefined {
  if (value === undefined) return required ? "" : undefined;
  if (!isCodec(type) || !hasRequired(type)) return undefined;
  if (oneof)
    return (value as Oneof).case === name ? missingInMessage(type, (value as Oneof).value as never) : undefined;
  if (!repeated && !mapKey) return missingInMessage(type, value as Properties);
  for (const [key, item] of (value as Properties[] | Map<unknown, Properties>).entries()) {
    const path = missingInMessage(type, item);
    if (path !== undefined) return `[${show(key)}]${path}`;
  }
  return undefined;
}

/** The path of the first required field that a message lacks, unless the options allow that. */
export function missingField(codec: Codec, message: Message, options: PartialOptions | undefined): string | undefined {
  if (!hasRequired(codec) || options?.allowPartial) return undefined;
  const path = missingInMessage(codec, message as Properties);
  return path && shortName(codec) + path;
}
