import { test } from "uvu";
import { GraphDef } from "../../src/index.ts";
import { codecsFrom, select } from "../../src/schema/index.ts";
import { shop } from "../schema/shop.ts";
import { hex, join, repeat } from "../support/bytes.ts";
import { assertLinear } from "../support/scaling.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const OPTIONAL = 1;
const REQUIRED = 2;

function chain(count) {
  const messageType = times(count, (index) => ({
    name: `M${index}`,
    field: [
      {
        name: "next",
        number: 1,
        label: index === count - 1 ? REQUIRED : OPTIONAL,
        typeName: `.M${(index + 1) % count}`,
      },
    ],
  }));
  return { file: [{ messageType }] };
}

const wide = (count) => ({
  file: [{ messageType: [{ name: "M0", field: times(count, (i) => ({ name: `f${i}`, number: i + 1, type: 5 })) }] }],
});

for (const [what, make] of Object.entries({ messages: chain, fields: wide })) {
  test(`making and using every codec of a set is linear in its ${what}`, () =>
    assertLinear(200, make, (set) => {
      const schema = codecsFrom(set);
      return schema.messageNames.map((name) => schema.message(name).decode(hex("0a00"), { allowPartial: true }));
    }));
}

for (const [what, part] of Object.entries({ groups: "13 0a0161 14", "numbers that an enum lacks": "2a020709 2007" })) {
  const Order = shop.message("shop2.Order");
  test(`decode and encode are linear in ${what}`, () =>
    assertLinear(
      2000,
      (count) => join(hex("0801"), repeat(hex(part), count)),
      (bytes) => Order.encode(Order.decode(bytes)),
    ));
}

test("select is linear in the messages", () =>
  assertLinear(2000, (count) => repeat(hex("0a060a0161120162"), count), select(GraphDef, ["node.name"]).decode));

test.run();
