import { readdirSync } from "node:fs";
import { FileDescriptorSet } from "../../src/schema/index.ts";
import { fixturePath, readBytes } from "./files.ts";

const scalar = (name, number, type, more) => ({ name, number, label: 1, type, ...more });
const holder = (name, number, typeName, more) => ({ name, number, label: 1, typeName, ...more });
const HIDING = ["Map", "Uint8Array", "Int32Array", "Message", "Codec", "messageFrom", "Timestamp", "Record", "Array"];
const WORDS = ["Object", "class", "string", "undefined", "globalThis", "default", "NaN", "require", "__proto__"];
export const CODE_IN_A_NAME = '"+(globalThis.hasRun=1)+"*/`\n\u2028';

const odd = {
  name: "Odd",
  field: [
    ...["constructor", "to_string", "case", "value", "__proto__", "a_b", "aB"].map((name, at) =>
      scalar(name, at + 1, 9),
    ),
    scalar("quoted", 8, 9, { defaultValue: CODE_IN_A_NAME, jsonName: CODE_IN_A_NAME }),
    scalar("blob", 9, 12, { defaultValue: "\\377a" }),
    ...["nan", "-inf", "-0"].map((defaultValue, at) => scalar(`real${at}`, 10 + at, 1, { defaultValue })),
    scalar("large", 13, 4, { defaultValue: "18446744073709551615" }),
    scalar("counts", 14, 5, { label: 3 }),
    holder("by_name", 15, ".a.Odd.ByNameEntry", { label: 3 }),
    holder("at", 16, ".google.protobuf.Timestamp"),
    holder("nothing", 17, ".google.protobuf.NullValue"),
    holder("self", 18, ".a.Odd"),
    holder("other", 19, ".b.Odd"),
    holder("bag", 20, ".a.Bag"),
    holder("words", 21, ".a.Words"),
    scalar(CODE_IN_A_NAME, 22, 8),
  ],
  nestedType: [
    { name: "ByNameEntry", options: { mapEntry: true }, field: [scalar("key", 1, 9), holder("value", 2, ".a.Map")] },
    { name: "Part" },
  ],
  reservedName: [CODE_IN_A_NAME],
};

/** Names that clash with one another, with JavaScript's and with tfwire's, and some that no compiler would allow. */
export const oddNames = FileDescriptorSet.encode(
  FileDescriptorSet.create({
    file: [
      {
        package: "a",
        messageType: [
          odd,
          { name: "Bag", options: { messageSetWireFormat: true } },
          ...["Odd_Part", CODE_IN_A_NAME, ...HIDING, ...WORDS].map((name) => ({ name })),
        ],
        enumType: [
          { name: "Words", value: ["__proto__", "read", CODE_IN_A_NAME].map((name, number) => ({ name, number })) },
        ],
        extension: [holder("inside", 5, ".b.Odd", { extendee: ".a.Bag" })],
      },
      { package: "b", messageType: [{ name: "Odd", field: [scalar("id", 1, 5)] }] },
    ],
  }),
);

/** Every descriptor set of the project, by a name for its module. */
export function descriptorSets() {
  const paths = [...readdirSync(fixturePath("")).filter((name) => name.endsWith(".binpb")), "schemas/all.binpb"];
  return [["odd", oddNames], ...paths.map((path) => [path.replace(/\W/g, "_"), readBytes(fixturePath(path))])];
}
