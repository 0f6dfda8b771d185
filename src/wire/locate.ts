import { LEN } from "./constants.ts";
import { show } from "./errors.ts";
import { isCodec, shortName } from "./fields.ts";
import { Reader } from "./reader.ts";
import type { Codec, Field } from "./types.ts";

/**
 * The path of the field at which a reader failed, found by reading its input again down to there.
 * That way, decoding that succeeds keeps no path at all.
 */
export function locate(codec: Codec, { input, options, start: offset, keys }: Reader): string {
  const r = new Reader(input, options);
  let path = shortName(codec);
  let field: Field | undefined;
  let counts: Record<number, number> = {};
  try {
    while (r.pos <= offset) {
      const tag = r.tag();
      const { start, pos } = r;
      if (start < offset) r.skip(tag);
      counts[tag] = (counts[tag] ?? -1) + 1;
      if (r.pos <= offset) continue;
      // Inside a map's entry, the way leads on into its value.
      field = field?.mapKey ? undefined : (codec.fields.find(({ number }) => number === tag >>> 3) as Field);
      if (field) {
        const { name, type, repeated, mapKey } = field;
        path += `.${name}`;
        if (repeated && (tag & 7) === LEN && (isCodec(type) || type === "string" || type === "bytes")) {
          path += `[${counts[tag]}]`;
        }
        if (mapKey && start < offset) path += `[${show(keys?.pop())}]`;
        codec = type as Codec;
      }
      counts = {};
      r.pos = pos;
      r.length();
    }
  } catch {
    // The second reading met the same fault, so the path so far leads to it.
  }
  return path;
}
