import { join, varint } from "../support/bytes.ts";

const EDGE_BYTES = [0, 1, 0x7f, 0x80, 0xff];
const EDGE_NUMBERS = [0, 127, 128, 2 ** 14, 2 ** 24, 2 ** 31 - 1, 2 ** 31, 2 ** 32, 2 ** 53, -1];

function mutateOnce(bytes, below, donors) {
  const at = below(bytes.length + 1);
  const length = 1 + below(below(4) === 0 ? 64 : 4);
  const pick = (list) => list[below(list.length)];
  const splice = (count, part) => join(bytes.subarray(0, at), part, bytes.subarray(at + count));
  switch (below(9)) {
    case 0:
      return splice(1, Uint8Array.of(bytes[at] ^ (1 << below(8))));
    case 1:
      return splice(1, Uint8Array.of(below(256)));
    case 2:
      return splice(1, Uint8Array.of(pick(EDGE_BYTES)));
    case 3:
      return splice(1, Uint8Array.of(bytes[at] + below(9) - 4));
    case 4:
      return splice(1, varint(pick(EDGE_NUMBERS)));
    case 5:
      return splice(length, new Uint8Array(0));
    case 6:
      return splice(0, bytes.subarray(at, at + length));
    case 7: {
      const donor = pick(donors);
      const from = below(donor.length);
      return splice(below(2) * length, donor.subarray(from, from + length));
    }
    default:
      return bytes.slice(0, at);
  }
}

/** Makes one to four changes. `donors` lend pieces, so that valid fragments turn up in new places. */
export function mutate(bytes, below, donors = [bytes]) {
  let mutated = bytes;
  for (let left = 1 + below(4); left > 0; left--) mutated = mutateOnce(mutated, below, donors);
  return mutated;
}
