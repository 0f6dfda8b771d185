// proto2's `required`. A message may come in several parts, so only the whole value tells whether a field is missing.
import { show } from "./errors.ts";
import { isCodec, reachableFrom, shortName } from "./fields.ts";
import type { Properties } from "./layout.ts";
import type { Reader } from "./reader.ts";
import type { Codec, Field, Message, Oneof, PartialOptions } from "./types.ts";
import type { Writer } from "./writer.ts";

type FaultClass = new (code: "BAD_VALUE" | "TOO_LARGE", reason: string, path: string) => Error;

const LACKS_REQUIRED = "expected a value for this required field, found none (option allowPartial takes that)";

/** Marks a codec and all that it holds, going from each required field up through its holders. */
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
  for (const codec of holders.keys()) codec.holdsRequired = marked.has(codec);
  return marked.has(root);
}

/** Whether a message or one inside it has a required field. */
export function hasRequired(codec: Codec): boolean {
  return codec.holdsRequired ?? markCodecs(codec);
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

/** Whether a message that was just read or written may lack a required field. */
export function needsCheck(codec: Codec, { mayBePartial }: Reader | Writer): boolean {
  return codec.reportsRequired ? mayBePartial : codec.holdsRequired !== false;
}

/** Throws a `Fault` with the path of the first required field that a message lacks, unless the options allow that. */
export function checkRequired(
  codec: Codec,
  message: Message,
  options: PartialOptions | undefined,
  Fault: FaultClass,
): void {
  if (options?.allowPartial || !hasRequired(codec)) return;
  let path: string | undefined;
  try {
    path = missingInMessage(codec, message as Properties);
  } catch (error) {
    throw error instanceof RangeError ? new Fault("TOO_LARGE", error.message, shortName(codec)) : error;
  }
  if (path !== undefined) throw new Fault("BAD_VALUE", LACKS_REQUIRED, shortName(codec) + path);
}
