import { fieldByName } from "../reflect/access.ts";
import { markAsPart } from "../wire/empty.ts";
import { EncodeError, refuseValue } from "../wire/errors.ts";
import { checkCodecArgument, isCodec, shortName } from "../wire/fields.ts";
import { emptyOf, type Properties } from "../wire/layout.ts";
import type { Reader } from "../wire/reader.ts";
import type { Codec, Field, Message } from "../wire/types.ts";
import type { Writer } from "../wire/writer.ts";
import { fieldCodec } from "./field-codecs.ts";
import type { Selected } from "./selected.ts";
import { type Plan, readFields, setReader, tableCodec, tagOf, writeKnownFields } from "./table-codec.ts";

/** The fields to read. One that maps to undefined is read whole. */
type Selection = Map<Field, Selection | undefined>;

const MAX_STEPS = 100;

/** A step names a field, or a oneof with all its members. */
function fieldsNamed(codec: Codec, step: string): Field[] {
  const field = fieldByName(codec, step);
  return field ? [field] : codec.fields.filter(({ oneof }) => oneof === step);
}

function addPath(root: Codec, selection: Selection, path: string): void {
  // An extension's name has dots of its own, inside brackets.
  const steps = path.split(/\.(?![^[]*\])/);
  if (steps.length > MAX_STEPS) refuseValue("paths", `at most ${MAX_STEPS} steps in a path`, steps.length);
  let [codec, place] = [root, shortName(root)];
  let level = selection;
  for (const [index, step] of steps.entries()) {
    const fields = fieldsNamed(codec, step);
    if (fields.length === 0) refuseValue(place, `a field (${codec.fields.map(({ name }) => name).join(", ")})`, step);
    if (index === steps.length - 1) {
      for (const field of fields) level.set(field, undefined);
      return;
    }
    const [field] = fields;
    place += `.${step}`;
    if (fields.length > 1) refuseValue(place, "a member of this oneof in its place", path);
    if (!isCodec(field.type)) refuseValue(place, "the end of the path, as this field holds no message", path);
    if (!level.has(field)) level.set(field, new Map());
    // Where a shorter path has taken the whole field, the rest of this one is only checked.
    level = level.get(field) ?? new Map();
    codec = field.type;
  }
}

function stepOver(r: Reader, _: Properties, tag: number): void {
  r.skip(tag);
}

/** Of a oneof's members the last one counts, so one that is not selected still unsets one that is. */
function addRivals(plan: Plan, whole: Codec, selection: Selection): void {
  for (const field of whole.fields) {
    const { oneof } = field;
    if (!oneof || selection.has(field) || !plan.oneofs.has(oneof)) continue;
    const { wireTypes, read } = fieldCodec(field);
    setReader(plan, tagOf(field.number, wireTypes[0]), (r, message, tag) => {
      // A number that a closed enum does not list sets no member.
      const seen: Properties = {};
      if (field.closed) read(r, seen);
      else r.skip(tag);
      if (!field.closed || seen[oneof]) message[oneof] = undefined;
    });
  }
}

function readPart(plan: Plan, r: Reader, given: Properties | undefined): Properties {
  const message = given ?? emptyOf(plan.layout);
  if (!given) markAsPart(message);
  return readFields(plan, r, message, stepOver);
}

function writePart(plan: Plan, w: Writer, message: Properties): void {
  if (!w.options?.allowPartial) {
    const reason = "expected a whole message, found a part that select read (option allowPartial writes the part)";
    throw new EncodeError("BAD_VALUE", reason);
  }
  writeKnownFields(plan, w, message);
}

function partOf(whole: Codec, selection: Selection): Codec {
  const fields = [...selection].map(([field, inner]) =>
    inner ? { ...field, type: partOf(field.type as Codec, inner) } : field,
  );
  const amend = (plan: Plan): void => addRivals(plan, whole, selection);
  return tableCodec({ typeName: whole.typeName }, () => fields, { amend, read: readPart, write: writePart });
}

/**
 * Makes a codec that decodes only the fields on these paths, such as `"metaGraphs.signatureDef"`, and steps over the
 * rest. Its results have no other properties, and `encode` refuses them. Throws `EncodeError` for a wrong path.
 */
export function select<T extends Message, const Path extends string>(
  codec: Codec<T>,
  paths: readonly Path[],
): Codec<Selected<T, Path>> {
  checkCodecArgument(codec);
  if (!Array.isArray(paths) || paths.length === 0 || paths.some((path) => typeof path !== "string")) {
    refuseValue("paths", 'an array of one or more paths, such as ["node.name"]', paths);
  }
  const selection: Selection = new Map();
  for (const path of paths) addPath(codec, selection, path);
  return partOf(codec, selection) as Codec<Selected<T, Path>>;
}
