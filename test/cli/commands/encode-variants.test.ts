// One message, as editors, other systems and other programs save it.
import assert from "node:assert/strict";
import { test } from "uvu";
import { field, hex, join, utf8 } from "../../support/bytes.ts";
import { fails, succeeds } from "../../support/command.ts";

const EXPECTED = join(field(1, field(1, utf8("café")), field(2, utf8("NoOp"))), field(4, hex("081b")));
const TEXT = 'node {\n  name: "café"\n  op: "NoOp"\n}\nversions {\n  producer: 27\n}\n';
const JSON_TEXT = JSON.stringify({ node: [{ name: "café", op: "NoOp" }], versions: { producer: 27 } }, null, 2);
const TYPE_FLAGS = [[], ["--type", "GraphDef"]];

const SAVED_AS = {
  "a BOM": (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "CR alone": (text) => text.replaceAll("\n", "\r"),
  "one line": (text) => text.replaceAll("\n", " "),
  tabs: (text) => text.replaceAll("  ", "\t"),
  "blank lines around it": (text) => `\n\n${text}\n\n`,
  "spaces at line ends": (text) => text.replaceAll("\n", "  \n"),
};

const ACCEPTED = [
  ...Object.entries(SAVED_AS).flatMap(([name, save]) => [
    [`text with ${name}`, save(TEXT)],
    [`JSON with ${name}`, save(JSON_TEXT)],
  ]),
  ["text under a long comment", `${'# name: "a licence" {\n'.repeat(100)}${TEXT}`],
  ["text with other brackets and quotes", "node: [<name: 'caf\\303\\251', op: 'NoOp'>]; versions <producer: 0x1b>"],
  ["JSON with escapes", JSON_TEXT.replace("é", "\\u00e9")],
  ["JSON with a number in quotes", JSON_TEXT.replace("27", '"27"')],
  ["JSON with a number as a float", JSON_TEXT.replace("27", "2.7e1")],
  ["JSON in another order", '{"versions": {"producer": 27}, "node": [{"op": "NoOp", "name": "café"}]}'],
];

for (const [name, stdin] of ACCEPTED) {
  test(`encode takes ${name}`, async () => {
    for (const type of TYPE_FLAGS)
      assert.deepEqual((await succeeds(["encode", "-", ...type], { stdin })).bytes, EXPECTED);
  });
}

for (const [name, stdin, pattern] of [
  ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le"), /UTF-16 text \(save it as UTF-8\)/],
  ["Latin-1", Buffer.from(TEXT, "latin1"), /:2:\d+: .*UTF-8/],
  ["a Markdown fence", `\`\`\`json\n${JSON_TEXT}\n\`\`\``, /Markdown fence|:1:1: .*`/],
  ["a // comment", `// exported\n${JSON_TEXT}`, /comment|:1:1: .*\//],
  ["a trailing comma", JSON_TEXT.replace("27", "27,"), /trailing comma/],
  ["an extra key", JSON_TEXT.replace('"op"', '"remarks": 1, "op"'), /:5:7: .*"remarks".*--ignore-unknown/],
  ["a word for a number", JSON_TEXT.replace("27", '"n/a"'), /:9:\d+: GraphDef.versions.producer.*"n\/a"/],
  ["text that is cut short", TEXT.slice(0, -3), /:6:15: /],
]) {
  test(`encode refuses ${name}, and names the cause`, async () => {
    for (const type of TYPE_FLAGS)
      assert.equal((await fails(["encode", "-", ...type], 1, pattern, { stdin })).stdout, "");
  });
}

test.run();
