// Decoding that succeeds keeps no path. After a failure, the input is read again down to the fault.
import { LEN, START_GROUP } from "./constants.ts";
import { show } from "./errors.ts";
import { isCodec, shortName } from "./fields.ts";
import { Reader } from "./reader.ts";
import type { Codec, Field } from "./types.ts";

/** A field that holds the fault, and how many with the same tag stand before it. */
interface Holder {
  tag: number;
  index: number;
  /** Whether the fault lies in a field further in. */
  isDeeper: boolean;
}

/** Finds the field of the reader's message that holds the tag at `fault`, and leaves the reader behind that field's tag. */
function findHolder(r: Reader, fault: number): Holder | undefined {
  const counts = new Map<number, number>();
  while (r.pos <= fault) {
    const isDeeper = r.pos < fault;
    const tag = r.tag();
    const { pos } = r;
    const index = counts.get(tag) ?? 0;
    counts.set(tag, index + 1);
    if (!isDeeper || !endsBy(r, tag, fault)) {
      r.pos = pos;
      return { tag, index, isDeeper };
    }
  }
  return undefined;
}

/** Steps over a value, and tells whether it ends before the fault. A group that cannot be stepped over holds the fault. */
function endsBy(r: Reader, tag: number, fault: number): boolean {
  const { depth } = r;
  try {
    r.skip(tag);
    return r.pos <= fault;
  } catch {
    r.depth = depth;
    return false;
  }
}

function stepTo({ name, type, repeated }: Field, { tag, index }: Holder): string {
  const isOneValue = isCodec(type) || type === "string" || type === "bytes";
  const hasIndex = repeated && isOneValue && ((tag & 7) === LEN || (tag & 7) === START_GROUP);
  return hasIndex ? `.${name}[${index}]` : `.${name}`;
}

/** The path of the field at which a reader failed. */
export function locate(root: Codec, { input, options, start: fault, keys }: Reader): string {
  const r = new Reader(input, options);
  let path = shortName(root);
  try {
    for (let codec = root; ; ) {
      let holder = findHolder(r, fault);
      const field = codec.fields.find(({ number }) => holder && number === holder.tag >>> 3);
      if (!holder || !field) break;
      path += stepTo(field, holder);
      if (field.mapKey && holder.isDeeper) {
        path += `[${show(keys?.pop())}]`;
        r.length();
        holder = findHolder(r, fault);
      }
      if (!holder?.isDeeper || !isCodec(field.type)) break;
      if ((holder.tag & 7) === LEN) r.length();
      codec = field.type;
    }
  } catch {
    // The fault is in a tag itself, so the path so far leads to it.
  }
  return path;
}
