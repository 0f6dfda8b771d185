import { checkedOnUse, parseOptions, refuseOption } from "../../options/options.ts";
import { checkTensor, numericTensor } from "../../tensor/content.ts";
import type { NumericData, Tensor, TensorInput } from "../../tensor/dtypes.ts";
import { bytesOf, concatBytes, encodeUtf8 } from "../../wire/bytes.ts";
import { EncodeError, refuseValue, show } from "../../wire/errors.ts";
import { STRING } from "../../wire/scalars.ts";
import { entriesOf, type Named } from "../collections.ts";
import { ABORT_OPTIONS, type AbortOptions, untilAborted } from "../io/abort.ts";
import { uint64Bytes } from "../io/buffers.ts";
import { fileStream } from "../io/byte-queue.ts";
import { sizeOf, type TensorEntry, type TensorSet, widthOf } from "../tensors.ts";
import { MAX_HEADER_BYTES, METADATA_KEY, SIZE_BYTES, storedName } from "./header.ts";

/** What `writeSafetensors` takes. */
export interface WriteSafetensorsOptions extends AbortOptions {
  /** Texts to keep in the header, such as `{ format: "pt" }`. */
  metadata?: Named<string> | undefined;
}

/** With a header of a multiple of this size, and the widest dtypes first, a reader can map each tensor in place. */
const ALIGNMENT = 8;

function metadataMembers(metadata: Named<string> | undefined): string[] {
  if (metadata === undefined) return [];
  const pairs = [...entriesOf(metadata, "options.metadata")];
  for (const [key, text] of pairs) {
    if (!STRING.fits(key) || !STRING.fits(text)) refuseOption(`metadata[${show(key)}]`, "a string", text);
  }
  return [`"${METADATA_KEY}":${JSON.stringify(Object.fromEntries(pairs))}`];
}

function headerBytes(members: readonly string[]): Uint8Array {
  const json = encodeUtf8(`{${members.join(",")}}`);
  const size = Math.ceil((SIZE_BYTES + json.length) / ALIGNMENT) * ALIGNMENT - SIZE_BYTES;
  if (size > MAX_HEADER_BYTES) {
    throw new EncodeError("TOO_LARGE", `expected a header of at most ${MAX_HEADER_BYTES} bytes, found ${size}`);
  }
  return concatBytes([uint64Bytes(size), json, encodeUtf8(" ".repeat(size - json.length))]);
}

/** The chunks of a file. Names and dtypes are checked at the call, before any chunk. */
export function safetensorsChunks(tensors: TensorSet, metadata?: Named<string>): AsyncGenerator<Uint8Array> {
  const sorted = [...tensors].sort(([, a], [, b]) => (widthOf(b.dtype) ?? 0) - (widthOf(a.dtype) ?? 0));
  const members = new Map<string, string>();
  let end = 0;
  for (const [name, { dtype, shape, stored: bytes }] of sorted) {
    if (!STRING.fits(name) || name === METADATA_KEY) refuseValue("tensors", "a name that safetensors allows", name);
    const stored = storedName(dtype) ?? refuseValue(`tensors[${show(name)}]`, "a dtype that safetensors has", dtype);
    const start = end;
    end += bytes?.size ?? sizeOf({ dtype, shape }) ?? 0;
    members.set(
      name,
      `${JSON.stringify(name)}:${JSON.stringify({ dtype: stored, shape, data_offsets: [start, end] })}`,
    );
  }
  const listed = Array.from(tensors.keys(), (name) => members.get(name) as string);
  const header = headerBytes([...metadataMembers(metadata), ...listed]);
  return (async function* () {
    yield header;
    for (const [, { stored, read }] of sorted) {
      for await (const chunk of stored?.chunks() ?? [bytesOf((await read()).data as NumericData)])
        if (chunk.length > 0) yield chunk;
    }
  })();
}

/**
 * A safetensors file as a stream, from a copy of the tensors as they are at the call. Throws `EncodeError`, such as for
 * a dtype that the format lacks.
 */
export function writeSafetensors(
  tensors: Named<TensorInput>,
  options: WriteSafetensorsOptions = {},
): ReadableStream<Uint8Array> {
  const { signal, metadata } = parseOptions(options, ABORT_OPTIONS, { metadata: checkedOnUse<Named<string>>() });
  const copies = new Map<string, TensorEntry>();
  for (const [name, tensor] of entriesOf(tensors, "tensors")) {
    if (copies.has(name)) refuseValue("tensors", "each name once", name);
    const info = checkTensor(tensor, `tensors[${show(name)}]`);
    const { dtype, Data } = info;
    const bytes = Data ? bytesOf(tensor.data as NumericData).slice() : undefined;
    const copy = bytes ? numericTensor(info, tensor.shape, bytes, true) : (tensor as Tensor);
    copies.set(name, { dtype, shape: tensor.shape, read: async () => copy });
  }
  const chunks = safetensorsChunks(copies, metadata);
  return fileStream(() => untilAborted(chunks, signal));
}
