// Damaged descriptor sets, and damaged proto2 messages.
import { EncodeError, toText } from "../../../src/index.ts";
import { codecsFrom } from "../../../src/schema/index.ts";
import { shop } from "../../schema/shop.ts";
import { hex } from "../../support/bytes.ts";
import { fixturePath, readBytes } from "../../support/files.ts";

const PARTIAL = { allowPartial: true };
const ORDER = hex("0801 13 0a0161 1002 14 1b 0a020807 1c 2001 2a03030901 32050a01621002 3801 a2060161");
const BAG = hex("0b 10e807 1a030a0161 0c 0b 1a00 1005 0c");

function useEveryMessage(input) {
  try {
    const schema = codecsFrom(input);
    for (const name of schema.messageNames.slice(0, 6)) {
      const codec = schema.message(name);
      toText(codec, codec.create());
      codec.encode(codec.decode(ORDER, PARTIAL), PARTIAL);
    }
  } catch (error) {
    // A table that cannot be is a bad argument.
    if (!(error instanceof EncodeError)) throw error;
  }
}

const roundTrip = (name) => (input) => shop.message(name).encode(shop.message(name).decode(input));

export const samples = [
  { bytes: readBytes(fixturePath("schemas/all.binpb")), parse: useEveryMessage },
  { bytes: ORDER, parse: roundTrip("shop2.Order") },
  { bytes: BAG, parse: roundTrip("shop2.Bag") },
];
