// Messages, tensors and bytes as the nodes of a tree.

import { isText } from "../../files/look-alikes.ts";
import { ResourceHandleProto, TensorProto, VariantTensorDataProto } from "../../messages/index.ts";
import { limitsOf } from "../../options/limits.ts";
import { getIfSet, textName } from "../../reflect/access.ts";
import { anyResolver, isAny, unlessMalformed } from "../../reflect/any-types.ts";
import { enumName } from "../../reflect/enums.ts";
import { numberText, shortestFloat } from "../../reflect/numbers.ts";
import { type UnknownField, unknownFields } from "../../reflect/unknown-fields.ts";
import type { Tensor } from "../../tensor/dtypes.ts";
import { elementCount } from "../../tensor/shape.ts";
import { tensorFromProto } from "../../tensor/tensor-proto.ts";
import { decodeUtf8 } from "../../wire/bytes.ts";
import { LEN } from "../../wire/constants.ts";
import { isCodec } from "../../wire/fields.ts";
import { Reader } from "../../wire/reader.ts";
import { UINT64 } from "../../wire/scalars.ts";
import type { Codec, Enum, Field, FieldType, Message } from "../../wire/types.ts";
import type { Any } from "../../wkt/any.ts";
import { anyOptions, type Context } from "../context.ts";
import { typeLabel } from "../messages/types.ts";
import { elementReader } from "../values.ts";
import { shapeText, sizeText } from "../wording.ts";
import { formatOf, imageIn, pixelImage } from "./images.ts";
import { joined, lazyNodes, listNode, listType, type Nodes, stringNode, type TreeNode } from "./tree.ts";

const BYTES_PER_LINE = 16;

/** Longer values of a known type are pixels or weights, and trying them as a message could take long. */
const LONGEST_GUESS = 0x100000;

/** No string can hold all of a large file. */
const LONGEST_TEXT = 0x10000000;

const NEWLINE = 0x0a;

function hexOf(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(" ");
}

/** Lines of hexadecimal digits, each named by its offset. */
export function hexNodes(bytes: Uint8Array): Nodes {
  return lazyNodes(Math.ceil(bytes.length / BYTES_PER_LINE), (line) => {
    const start = line * BYTES_PER_LINE;
    const text = hexOf(bytes.subarray(start, start + BYTES_PER_LINE));
    return { name: start.toString(16).padStart(8, "0"), form: "other", text };
  });
}

function binaryNode(name: string, type: string | undefined, bytes: Uint8Array): TreeNode {
  if (bytes.length <= BYTES_PER_LINE) return { name, type, form: "other", text: `<${hexOf(bytes)}>` };
  return { name, type, form: "other", text: `<${sizeText(bytes.length)} of binary>`, children: () => hexNodes(bytes) };
}

/**
 * Bytes as the first that they can be of an image, a text, a message of no known type, and binary data. `isRaw` says
 * that no schema calls them bytes, which makes a message likely.
 */
export function bytesNode(name: string, type: string | undefined, bytes: Uint8Array, isRaw = false): TreeNode {
  const image = imageIn(bytes);
  if (image) {
    const text = `${formatOf(image)} image, ${sizeText(bytes.length)}`;
    return { name, type, form: "other", text, image };
  }
  const text = isText(bytes) && bytes.length <= LONGEST_TEXT ? decodeUtf8(bytes) : undefined;
  // The tag of a first field that holds a string is a line break, so such a message can pass for text.
  const mayBeMessage = (isRaw || bytes.length <= LONGEST_GUESS) && (text === undefined || bytes[0] === NEWLINE);
  const fields = mayBeMessage ? unlessMalformed(() => unknownFields({ $unknown: bytes })) : undefined;
  const plain = text === undefined ? binaryNode(name, type, bytes) : stringNode(name, type, text);
  if (!fields) return plain;
  // Bytes can be a message by chance, so they stay within reach.
  const extra: TreeNode = { ...plain, name: "(bytes)", type: undefined, isExtra: true };
  const children = (): Nodes => joined(rawNodes(fields), [extra]);
  return isRaw ? { name, type, form: "fields", children } : { ...plain, children };
}

function rawNode({ number, wireType, value }: UnknownField): TreeNode {
  const name = String(number);
  if (wireType === "group") return { name, type: wireType, form: "fields", children: () => rawNodes(value) };
  if (wireType === "len") return bytesNode(name, wireType, value, true);
  // Only a schema could say which reading is meant, so the other likely one follows.
  let other: string | false;
  if (wireType === "varint") other = BigInt.asIntN(64, value) < 0n && `signed ${BigInt.asIntN(64, value)}`;
  else if (wireType === "i32") other = `float ${shortestFloat(new Float32Array(Uint32Array.of(value).buffer)[0])}`;
  else other = `double ${new Float64Array(BigUint64Array.of(value).buffer)[0]}`;
  return { name, type: wireType, form: "number", text: other ? `${value} (${other})` : String(value) };
}

function rawNodes(fields: readonly UnknownField[]): Nodes {
  return lazyNodes(fields.length, (at) => rawNode(fields[at]));
}

/** The fields of a message whose type is not known, as far as they can be read, and then the rest. */
export function rawMessageNodes(bytes: Uint8Array, context: Context): Nodes {
  const reader = new Reader(bytes, context.limits);
  let end = 0;
  unlessMalformed(() => {
    for (const outer = reader.enter(); reader.more(outer); end = reader.pos) reader.skip(reader.tag());
  });
  const sound = rawNodes(unknownFields({ $unknown: bytes.subarray(0, end) }, context.limits));
  return end === bytes.length ? sound : joined(sound, [cutNode(bytes.subarray(end), context)]);
}

/** A model is mostly one field, so what is left of a field that was cut short is worth opening. */
function cutNode(rest: Uint8Array, context: Context): TreeNode {
  const reader = new Reader(rest);
  const tag = unlessMalformed(() => reader.tag()) ?? 0;
  const length = (tag & 7) === LEN ? unlessMalformed(() => UINT64.read(reader)) : undefined;
  if (length === undefined) return binaryNode("(unreadable)", undefined, rest);
  const left = rest.subarray(reader.pos);
  const text = `<cut short: ${sizeText(left.length)} of ${sizeText(Number(length))}>`;
  return { name: String(tag >>> 3), type: "len", form: "other", text, children: () => rawMessageNodes(left, context) };
}

function typeText(type: FieldType): string {
  if (typeof type === "string") return type;
  return isCodec(type) ? typeLabel(type) : "enum";
}

function valueNode(name: string, type: FieldType, value: unknown, context: Context): TreeNode {
  const label = typeText(type);
  if (isCodec(type)) {
    const nodes = messageNodes(type, value as Message, context);
    return { name, type: label, form: "fields", children: nodes.length > 0 ? () => nodes : undefined };
  }
  if (type === "string") return stringNode(name, label, value as string);
  if (type === "bytes") return bytesNode(name, label, value as Uint8Array);
  const known = typeof type === "string" ? undefined : enumName(type as Enum, value as number);
  const number = type === "float" ? shortestFloat(value as number) : value;
  return {
    name,
    type: label,
    form: "number",
    text: known ?? (typeof number === "number" ? numberText(number) : String(number)),
  };
}

function fieldNode(codec: Codec, field: Field, value: unknown, context: Context): TreeNode {
  const { type, mapKey, repeated } = field;
  const name = textName(codec, field);
  if (mapKey) {
    const map = value as Map<unknown, unknown>;
    function children(): Nodes {
      const entries = [...map];
      return lazyNodes(map.size, (at) => valueNode(String(entries[at][0]), type, entries[at][1], context));
    }
    return { name, type: listType("map", map.size), form: "fields", children };
  }
  if (!repeated) return valueNode(name, type, value, context);
  const list = value as ArrayLike<unknown>;
  return listNode(name, listType(typeText(type), list.length), list.length, (item, at) =>
    valueNode(item, type, list[at], context),
  );
}

/** What the bytes of a tensor or of an `Any` stand for. */
function decodedNodes(codec: Codec, message: Message, context: Context): TreeNode[] {
  if (codec === TensorProto) {
    // A few bytes can stand for a gigabyte of values, so they are made only on request.
    const children = (): TreeNode[] => [
      tensorNode("values", tensorFromProto(message as TensorProto, limitsOf(context.limits)), context),
    ];
    return [{ name: "(decoded)", form: "other", text: "…", children, isExtra: true }];
  }
  const { typeUrl, value } = message as Any;
  const held = isAny(codec) ? anyResolver(codec, anyOptions(context).types)(typeUrl) : undefined;
  const inner = held && unlessMalformed(() => held.decode(value, context.limits));
  return inner ? [{ ...valueNode("(decoded)", held, inner, context), isExtra: true }] : [];
}

/** The fields that are set, under their names in the `.proto` file, and then the unknown ones by their numbers. */
export function messageNodes(codec: Codec, message: Message, context: Context): Nodes {
  const set = codec.fields.filter((field) => getIfSet(message, field) !== undefined);
  const known = lazyNodes(set.length, (at) => fieldNode(codec, set[at], getIfSet(message, set[at]), context));
  return joined(joined(known, rawNodes(unknownFields(message, context.limits))), decodedNodes(codec, message, context));
}

/** Makes the function that gives a tensor's element by its flat index. */
function elementNodes(tensor: Tensor, context: Context): (name: string, index: number) => TreeNode {
  if (tensor.dtype === "string") return (name, index) => bytesNode(name, undefined, tensor.data[index]);
  if (tensor.dtype === "variant" || tensor.dtype === "resource") {
    const codec = tensor.dtype === "variant" ? VariantTensorDataProto : ResourceHandleProto;
    return (name, index) => valueNode(name, codec, tensor.data[index], context);
  }
  const read = elementReader(tensor);
  return (name, index) => {
    const value = read(index);
    const text = typeof value === "number" ? numberText(value) : String(value);
    return {
      name,
      form: "number",
      text: Array.isArray(value) ? `${value[0]} + ${value[1]}i`.replace("+ -", "- ") : text,
    };
  };
}

/** Makes the function that gives the part of a tensor from an axis on, by its number among such parts. */
export function sliceNodes(tensor: Tensor, context: Context): (name: string, axis: number, index: number) => TreeNode {
  const { shape } = tensor;
  const element = elementNodes(tensor, context);
  return function slice(name, axis, index): TreeNode {
    if (axis === shape.length) return element(name, index);
    const list = listNode(name, undefined, shape[axis], (item, at) => slice(item, axis + 1, index * shape[axis] + at));
    if (tensor.dtype === "string") return { ...list, image: list.children?.().at(0)?.image };
    // The rows of a colour image are no images themselves.
    if (tensor.dtype !== "uint8" || (axis > 0 && shape.length - axis !== 3)) return list;
    const size = elementCount(shape.slice(axis));
    const data = tensor.data.subarray(index * size, (index + 1) * size);
    return { ...list, image: pixelImage({ dtype: "uint8", shape: shape.slice(axis), data }) };
  };
}

/** A tensor as nested lists. A list of images shows its first. */
export function tensorNode(name: string, tensor: Tensor, context: Context): TreeNode {
  const { dtype, shape } = tensor;
  const node = sliceNodes(tensor, context)(name, 0, 0);
  const image = node.image ?? (dtype === "uint8" && shape.length === 4 ? node.children?.().at(0)?.image : undefined);
  return { ...node, type: shape.length > 0 ? `${dtype} ${shapeText(shape)}` : dtype, image };
}
