// Holds a hand-written serializer against one that is made from its table.
import { setField } from "../reflect/access.ts";
import { concatBytes, sameBytes } from "../wire/bytes.ts";
import { ALWAYS, END_GROUP, I32, I64, LEN, START_GROUP, VARINT } from "../wire/constants.ts";
import { EncodeError, shortName } from "../wire/errors.ts";
import { checkCodecArgument, emptyMessage, isCodec, type Properties, reachableFrom } from "../wire/fields.ts";
import { Reader } from "../wire/reader.ts";
import { BYTES, FIXED32, FIXED64, UINT32 } from "../wire/scalars.ts";
import type { Codec, Enum, Field, Message } from "../wire/types.ts";
import { Writer } from "../wire/writer.ts";
import { difference, hexOf } from "./difference.ts";
import { fieldSamples, fullMessage, unknownSample } from "./samples.ts";
import { MAX_FIELD_NUMBER } from "./table/check.ts";
import { tableCodec } from "./table/codec.ts";
import { stepOf, wireTypesOf } from "./table/plan.ts";
import { writeField } from "./table/write.ts";

const PARTIAL = { allowPartial: true };
const WIRE_TYPES = [VARINT, I64, LEN, START_GROUP, I32];
/** Numbers up to this are tried as unknown fields, besides those next to the table's. */
const LOW_NUMBERS = 64;

/** A hand-written codec beside the one that its table makes. */
interface Pair {
  codec: Codec;
  model: Codec;
}

/** Pairs a codec and all that it holds with table-made twins, which hold one another. */
function pairsOf(root: Codec): Pair[] {
  const models = new Map<unknown, Codec>();
  return [...reachableFrom([root])].map((codec) => {
    const fields = (): Field[] =>
      codec.fields.map((field) => ({ ...field, type: models.get(field.type) ?? field.type }));
    const model = tableCodec({ typeName: codec.typeName }, fields);
    models.set(codec, model);
    return { codec, model };
  });
}

function fail({ codec }: Pair, name: string | undefined, reason: string): never {
  throw new EncodeError("BAD_VALUE", reason, name ? `${shortName(codec)}.${name}` : shortName(codec));
}

/** The serializer's own error, whatever it is, is a disagreement too. */
function attempt<T>(pair: Pair, name: string | undefined, action: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { path = "", reason, message } = error as EncodeError;
    const named = pair.codec.fields.find((field) => path.split(/[.[]/).at(-1) === field.name);
    return fail(pair, name ?? named?.name, `${action} failed: ${reason ?? message}`);
  }
}

/** `name` is the field to blame. Without it, the blame falls on the property that differs. */
function checkRead(pair: Pair, name: string | undefined, what: string, bytes: Uint8Array): void {
  const action = `reading ${what} (${hexOf(bytes)})`;
  const found = attempt(pair, name, action, () => pair.codec.decode(bytes, PARTIAL));
  const fault = difference(pair.model.decode(bytes, PARTIAL), found);
  if (!fault) return;
  const where = name && fault.property && fault.property !== name ? `in ${fault.property}, ` : "";
  fail(pair, name ?? fault.property, `${action}: ${where}${fault.reason}`);
}

function encodeField(field: Field, value: unknown): Uint8Array {
  const w = new Writer(PARTIAL);
  writeField(stepOf(field), w, value);
  return w.finish();
}

/** With `isNested`, the messages inside may pack their lists and order their fields in either way. */
function checkWrite(
  pair: Pair,
  name: string,
  what: string,
  message: Message,
  allowed: Uint8Array[],
  isNested = false,
): Uint8Array {
  const { codec, model } = pair;
  const action = `writing ${what}`;
  const found = attempt(pair, name, action, () => codec.encode(message, PARTIAL));
  const usual = isNested
    ? attempt(pair, name, action, () => model.encode(model.decode(found, PARTIAL), PARTIAL))
    : found;
  if (allowed.some((bytes) => sameBytes(bytes, usual))) return found;
  return fail(pair, name, `${action}: expected ${hexOf(allowed[0])}, found ${hexOf(found)}`);
}

/** The encodings of a value that a reader must take. The first is the one that the table asks for. */
function formsOf(field: Field, value: unknown): Uint8Array[] {
  const isPackable = wireTypesOf(field).length > 1;
  const forms = isPackable ? [field, { ...field, packed: field.packed === false }] : [field];
  return forms.map((form) => encodeField(form, value));
}

function messageWith(model: Codec, field: Field, value: unknown): Properties {
  const message = emptyMessage(model);
  setField(message, field, value);
  return message;
}

/** `depth` is how many levels the samples have below a message that the field holds. */
function checkField(pair: Pair, field: Field, depth: number): void {
  const { name } = field;
  const samples = fieldSamples(field, depth);
  const written = samples.map((value) => {
    const forms = formsOf(field, value);
    // A row that does not say how its list is packed allows both ways.
    const allowed = field.packed === undefined ? forms : forms.slice(0, 1);
    const message = messageWith(pair.model, field, value);
    const bytes = checkWrite(pair, name, "this field alone", message, allowed, isCodec(field.type));
    checkRead(pair, name, "this field alone", forms[0]);
    if (forms[1]) checkRead(pair, name, field.packed === false ? "this list packed" : "this list unpacked", forms[1]);
    return bytes;
  });
  // Unpacked values that follow one another are read at once, so only a packed run among them shows a list that starts anew.
  const parts = [written[1], ...formsOf(field, samples[1]).slice(1), written.at(-1) as Uint8Array, written[0]];
  checkRead(pair, name, "this field twice", concatBytes(parts));
  if (field.closed) checkUnlisted(pair, field);
}

function checkRefused(pair: Pair, name: string, what: string, message: Message): void {
  try {
    pair.codec.encode(message, PARTIAL);
  } catch (error) {
    if (error instanceof EncodeError) return;
  }
  fail(pair, name, `writing ${what}: expected an EncodeError, found none`);
}

function checkUnlisted(pair: Pair, field: Field): void {
  const listed = new Set(Object.values(field.type as Enum));
  let number = 1;
  while (listed.has(number)) number++;
  const keyed =
    field.mapKey && new Map([...(fieldSamples(field, 0)[1] as Map<unknown, number>)].map(([key]) => [key, number]));
  const value = keyed ?? (field.repeated ? [number] : number);
  const what = "a number that the closed enum does not list";
  for (const bytes of formsOf({ ...field, closed: false }, value)) checkRead(pair, field.name, what, bytes);
  checkRefused(pair, field.name, what, messageWith(pair.model, field, value));
}

function strayField(number: number, wireType: number): Uint8Array {
  const w = new Writer();
  if (wireType === VARINT) UINT32.write(w, number, 1);
  else if (wireType === I64) FIXED64.write(w, number, 1n);
  else if (wireType === I32) FIXED32.write(w, number, 1);
  else if (wireType === LEN) BYTES.write(w, number, BYTES.empty, ALWAYS);
  else for (const each of [START_GROUP, END_GROUP]) w.tag(number, each);
  return w.finish();
}

/** Every number and wire type that the table lacks must be kept, and be written again. */
function checkUnknown(pair: Pair): void {
  const byNumber = new Map(pair.model.fields.map((field) => [field.number, field]));
  const neighbours = [...byNumber.keys()].flatMap((number) => [number, (number % MAX_FIELD_NUMBER) + 1]);
  const numbers = new Set([...Array.from({ length: LOW_NUMBERS }, (_, index) => index + 1), ...neighbours]);
  // Numbers that no field has go first, so that a lost `$unknown` is not blamed on a field.
  for (const number of [...numbers].sort((a, b) => Number(byNumber.has(a)) - Number(byNumber.has(b)))) {
    const field = byNumber.get(number);
    const strangers = WIRE_TYPES.filter((wireType) => !field || !wireTypesOf(field).includes(wireType));
    const bytes = concatBytes(strangers.map((wireType) => strayField(number, wireType)));
    checkRead(pair, field?.name, field ? "another wire type" : `the unknown field ${number}`, bytes);
  }
  const $unknown = unknownSample();
  checkWrite(pair, "$unknown", "unknown fields", { ...emptyMessage(pair.model), $unknown }, [$unknown]);
}

/** A field that is written when absent spoils every encoding, so it is found by its number. */
function checkEmpty(pair: Pair): void {
  checkRead(pair, undefined, "an empty message", BYTES.empty);
  const bytes = attempt(pair, undefined, "writing an empty message", () =>
    pair.codec.encode(emptyMessage(pair.model), PARTIAL),
  );
  if (bytes.length === 0) return;
  const number = UINT32.read(new Reader(bytes)) >>> 3;
  const field = pair.model.fields.find((each) => each.number === number);
  fail(pair, field?.name, `writing an empty message: expected no bytes, found ${hexOf(bytes)}`);
}

function checkScalars(pair: Pair): void {
  for (const field of pair.model.fields) if (!isCodec(field.type)) checkField(pair, field, 0);
}

function checkMessages(pair: Pair, depth: number): void {
  for (const field of pair.model.fields) if (isCodec(field.type)) checkField(pair, field, depth);
}

/** Shows a line that spills into its neighbour's, or that depends on another field. */
function checkTogether(pair: Pair): void {
  const { codec, model } = pair;
  const parts = model.fields.map((field) => encodeField(field, fieldSamples(field, 0)[1]));
  checkRead(pair, undefined, "all fields", concatBytes(parts));
  checkRead(pair, undefined, "all fields backwards", concatBytes(parts.reverse()));
  const full = fullMessage(model, 1);
  const again = attempt(pair, undefined, "writing all fields", () =>
    model.decode(codec.encode(full, PARTIAL), PARTIAL),
  );
  const fault = difference(full, again);
  if (fault) fail(pair, fault.property, `writing all fields: ${fault.reason}`);
  for (const oneof of new Set(model.fields.map((field) => field.oneof))) {
    if (oneof) checkRefused(pair, oneof, "a case that the oneof lacks", { ...full, [oneof]: { case: "", value: 0 } });
  }
}

/**
 * Holds a hand-written serializer against its field table, and likewise those of the messages that it holds.
 * Throws an `EncodeError` whose path names the field on which they disagree.
 */
export function checkCodec(codec: Codec): void {
  checkCodecArgument(codec);
  const pairs = pairsOf(codec);
  // Each stage relies only on what the earlier ones have checked, so a slip is never blamed on the message around it.
  for (const pair of pairs) checkEmpty(pair);
  for (const pair of pairs) checkScalars(pair);
  for (const pair of pairs) checkMessages(pair, -1);
  for (const pair of pairs) checkUnknown(pair);
  for (const depth of [0, 1]) for (const pair of pairs) checkMessages(pair, depth);
  for (const pair of pairs) checkTogether(pair);
}
