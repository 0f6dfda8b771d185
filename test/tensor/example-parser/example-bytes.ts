// Valid Examples in any layout that protobuf allows, put together by hand.
import { field, hex, join, tag, utf8, varint } from "../../support/bytes.ts";
import { randomBytes } from "../../support/random.ts";

const LIST_NUMBERS = { string: 1, float32: 2, int64: 3 };
/** A varint, a fixed64, bytes, a group, and the known numbers 1 and 2 with a wire type that they never have. */
const UNKNOWN_FIELDS = ["2001", "290102030405060708", "32020a00", "3b08013c", "090000000000000000", "1001"].map(hex);

/** `below` is the source of randomness. One in `oddness` choices leaves the usual layout; with 0, none does. */
export function exampleMaker(below, oddness) {
  const isOdd = () => oddness > 0 && below(oddness) === 0;
  const pick = (list) => list[below(list.length)];
  const withUnknown = (parts) => (isOdd() ? parts.toSpliced(below(parts.length + 1), 0, pick(UNKNOWN_FIELDS)) : parts);

  /** Now and then with a byte more than it needs. */
  function anyVarint(value) {
    const bytes = varint(value);
    return isOdd() && bytes.length < 4
      ? join(
          bytes.map((byte) => byte | 128),
          hex("00"),
        )
      : bytes;
  }

  function message(number, parts) {
    const content = Buffer.concat(withUnknown(parts));
    return join(tag(number, 2), anyVarint(content.length), content);
  }

  function split(items) {
    if (!isOdd()) return [items];
    const at = below(items.length + 1);
    return [items.slice(0, at), ...split(items.slice(at))];
  }

  function valuesOf(dtype, length) {
    const widths = pick([
      [7],
      [0],
      [0, 0, 1],
      [15],
      [14, 21, 21, 22],
      [7, 7, 7, 14],
      [7, 14, 21, 28, 32, 35, 42, 49, 56, 63, 64],
    ]);
    const makers = {
      string: () => randomBytes(below(8) === 0 ? below(300) : below(6), below),
      float32: () => randomBytes(4, below),
      int64: () => anyVarint(BigInt.asUintN(pick(widths), new BigUint64Array(randomBytes(8, below).buffer)[0])),
    };
    return Array.from({ length }, makers[dtype]);
  }

  function run(dtype, values) {
    if (dtype === "string") return values.map((value) => field(1, value));
    if (isOdd()) return values.map((value) => join(tag(1, dtype === "int64" ? 0 : 5), value));
    return values.length > 0 || isOdd() ? [field(1, Buffer.concat(values))] : [];
  }

  /** The fields of a Feature: its list, perhaps in parts, perhaps after another kind that it replaces. */
  function lists(dtype, count) {
    const other = pick(Object.keys(LIST_NUMBERS).filter((each) => each !== dtype));
    const replaced = isOdd() ? [message(LIST_NUMBERS[other], run(other, valuesOf(other, 2)))] : [];
    const parts = split(valuesOf(dtype, count)).map((part) => split(part).flatMap((values) => run(dtype, values)));
    return [...replaced, ...parts.map((runs) => message(LIST_NUMBERS[dtype], runs))];
  }

  function entry({ name, dtype, count }) {
    const key = name === "" && isOdd() ? [] : [field(1, utf8(name))];
    const value = count === undefined && isOdd() ? [] : split(count === undefined ? [] : lists(dtype, count));
    const parts = value.map((fields) => message(2, fields));
    return message(1, isOdd() ? [...parts, ...key] : [...key, ...parts]);
  }

  /** Takes a list of { name, dtype, count }. A feature with no count has no kind. */
  return (features) => {
    const replaced = features.filter(isOdd).map(({ name }) => ({ name, dtype: "int64", count: below(3) }));
    const parts = split([...replaced, ...features].map(entry)).map((entries) => message(1, entries));
    return join(...withUnknown(parts));
  };
}
