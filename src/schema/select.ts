import { fieldByName } from "../reflect/access.ts";
import { LEFT_OUT } from "../wire/empty.ts";
import { EncodeError, refuseValue, shortName } from "../wire/errors.ts";
import { checkCodecArgument, isCodec, type Properties, slotOf } from "../wire/fields.ts";
import { ENUM } from "../wire/scalars.ts";
import type { Codec, Field, Message } from "../wire/types.ts";
import type { Writer } from "../wire/writer.ts";
import type { Selected } from "./selected.ts";
import { tableCodec } from "./table/codec.ts";
import { type Plan, type ReadOther, tagOf, wireTypesOf } from "./table/plan.ts";
import { writeKnownFields } from "./table/write.ts";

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

/** Steps over a field. Of a oneof's members the last one counts, so one that is not selected unsets one that is. */
function readerOfOthers(whole: Codec, selection: Selection): ReadOther {
  const oneofs = new Set([...selection.keys()].map(({ oneof }) => oneof));
  const rivals = whole.fields.filter((field) => field.oneof && oneofs.has(field.oneof) && !selection.has(field));
  if (rivals.length === 0) return (r, _, tag) => r.skip(tag);
  const slots = new Map(rivals.map((field) => [tagOf(field.number, wireTypesOf(field)[0]), slotOf(field)]));
  return (r, message, tag) => {
    const slot = slots.get(tag);
    // A number that a closed enum does not list sets no member.
    const isSet = slot?.field.closed ? slot.scalar?.fits(ENUM.read(r)) : slot !== undefined;
    if (!slot?.field.closed) r.skip(tag);
    if (slot && isSet) message[slot.property] = undefined;
  };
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
  const behavior = { more: { $unknown: LEFT_OUT }, readOther: readerOfOthers(whole, selection), write: writePart };
  return tableCodec({ typeName: whole.typeName }, () => fields, behavior);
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
