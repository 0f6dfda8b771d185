import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "uvu";
import { FLAGS } from "../../src/cli/options.ts";
import { casePath } from "../support/cases.ts";
import { fails, succeeds } from "../support/command.ts";
import { projectPath, readJson } from "../support/files.ts";

const COMMANDS = ["inspect", "cat", "pack", "decode", "encode", "verify", "scalars", "export", "diff"];
const records = casePath("example/batch");

test("tfwire alone, help and --help list every command with an example", async () => {
  for (const args of [[], ["help"], ["--help"], ["-h"]]) {
    const { stdout } = await succeeds(args);
    for (const name of COMMANDS) assert.match(stdout, new RegExp(`^  ${name} [^]*^  tfwire ${name} `, "m"));
  }
});

test("each command has its own help, which fits 100 columns", async () => {
  for (const name of COMMANDS) {
    const { stdout } = await succeeds([name, "--help"]);
    assert.match(stdout, new RegExp(`^Usage: tfwire ${name} [^]*--json[^]*Examples:`));
    assert.doesNotMatch(stdout, /.{101}/);
    assert.equal((await succeeds(["help", name])).stdout, stdout);
  }
});

test("the manual names every flag", () => {
  const manual = ["command", "tables", "convert", "view"]
    .map((page) => readFileSync(projectPath(`docs/${page}.md`), "utf8"))
    .join("");
  for (const flag of Object.keys(FLAGS)) assert.ok(manual.includes(`--${flag}`), flag);
});

test("--version prints the package's version", async () => {
  assert.equal((await succeeds(["--version"])).stdout, `${readJson(projectPath("package.json")).version}\n`);
});

for (const [args, pattern] of [
  [["open", records], /expected a command \(inspect, .*\), found "open"/],
  [["inspect"], /inspect takes PATH..., found nothing/],
  [["inspect", ""], /inspect takes PATH/],
  [["decode", "a", "b"], /decode takes FILE, found "a" "b"/],
  [["inspect", records, "--colour"], /unknown option '--colour'/],
  [["inspect", records, "--csv"], /inspect has no option --csv/],
  [["cat", records, "--limit"], /argument missing/],
  [["cat", records, "--limit", "1.5"], /--limit takes a whole number, not "1.5"/],
  [["cat", records, "--limit=-1"], /--limit takes a whole number/],
  [["decode", records, "--to", "yaml"], /--to takes binary, json or text, not "yaml"/],
  [["decode", records, "--to", "text", "--json"], /contradict/],
  [["decode", "absent", "--type", "Grph"], /no message type is called "Grph"/],
  [["scalars", records, "--csv", "--json"], /contradict/],
]) {
  test(`run exits with 2 for ${pattern.source}`, async () => {
    assert.equal((await fails(args, 2, pattern)).stdout, "");
  });
}

test("every command exits with 1 for a path that is not there", async () => {
  for (const name of COMMANDS) {
    const output = name === "pack" ? ["--output", "-"] : [];
    await fails(
      [name, "no/such/path", ...(name === "diff" ? [records] : []), ...output],
      1,
      /^tfwire: no\/such\/path: no such file/,
    );
  }
});

test("an error keeps a name's control characters from the terminal", async () => {
  await fails(["inspect", "a\x1b[2J\nb"], 1, /^tfwire: a\\u001b\[2J b: no such file/);
});

test("an error about a limit names the flag that raises it", async () => {
  await fails(["cat", records, "--max-bytes", "10"], 1, /limit of 10 \(--max-bytes\)/);
  await fails(["decode", casePath("graph/tf1/model-7.meta"), "--max-depth", "4"], 1, /limit of 4 .*--max-depth/);
});

test.run();
