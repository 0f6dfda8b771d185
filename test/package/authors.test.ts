// What the author of a library meets: modules from `tfwire types`, declarations, and a second copy of tfwire.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "uvu";
import { projectPath } from "../support/files.ts";
import { descriptorSets } from "../support/schemas.ts";
import { installTools, run } from "../support/tools.ts";
import { consumerOf, packed } from "./consumer.ts";

const tool = installTools("test/package");
const cwd = consumerOf(packed());

function compile(sources) {
  for (const [name, text] of Object.entries(sources)) writeFileSync(join(cwd, name), text);
  const emit = { declaration: true, emitDeclarationOnly: true, outDir: "out" };
  const compilerOptions = {
    strict: true,
    noUnusedLocals: true,
    target: "es2022",
    module: "nodenext",
    types: [],
    ...emit,
  };
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions, files: Object.keys(sources) }));
  const tsc = projectPath("test/package/node_modules/typescript-5.9/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc], { cwd, encoding: "utf8" });
  assert.equal(status, 0, stdout);
}

const modules = Object.fromEntries(
  descriptorSets().map(([name, set]) => [
    `${name}.ts`,
    run(join(cwd, "node_modules/.bin/tfwire"), ["types", "-"], { cwd, input: set }),
  ]),
);

test("the modules compile, and a wrong name or type does not", () => {
  const use = `
    import { a_Odd } from "./odd.js";
    import { Item } from "./schemas_all_binpb.js";
    export const cents: bigint = Item.create({ priceCents: 250 }).priceCents;
    export const odd = a_Odd.create({ self: { case: "a", counts: [1] }, byName: { b: {} } });
    // @ts-expect-error
    Item.create({ price: 250 });
    // @ts-expect-error
    Item.decode(new Uint8Array()).name = 1;`;
  compile({ ...modules, "use.ts": use });
});

test("a bundle of a small message from a large module takes under 16,000 bytes, and leaves the others out", () => {
  writeFileSync(join(cwd, "large.ts"), modules["tensorflow_binpb.ts"]);
  const input = 'export { Example } from "./large.ts";';
  const bundle = run(tool("esbuild"), ["--bundle", "--minify", "--format=esm"], { cwd, input });
  console.log(`Example from tfwire types: ${gzipSync(bundle).length} bytes`);
  assert.ok(gzipSync(bundle).length < 16_000);
  assert.deepEqual([bundle.includes("tensorflow.Feature"), bundle.includes("tensorflow.GraphDef")], [true, false]);
});

const exported = readFileSync(projectPath("test/exports.txt"), "utf8")
  .match(/^\S+ \w+$/gm)
  .map((line) => line.split(" "));

for (const entry of new Set(exported.map(([name]) => name))) {
  test(`a library that imports only ${entry} can export all that it gives`, () => {
    const names = exported.filter(([name]) => name === entry).map(([, name]) => name);
    const source = `
      import { ${names.map((name) => `${name} as _${name}`)} } from "${entry}";
      declare function inside<T>(value: T): T extends (...args: never) => infer Result ? Awaited<Result> : T;
      declare function members<T>(value: T): { [K in keyof T]: ReturnType<typeof inside<T[K]>> }[keyof T];
      ${names.map((name) => `export const ${name}1 = inside(_${name}), ${name}2 = members(${name}1);`).join("\n")}`;
    compile({ "library.ts": source });
  });
}

test("the services compile beside the Workers' types, which declare Buffer as any", () => {
  compile({
    "worker.d.ts": "declare var Buffer: any;",
    "client.ts": `import { grpcWebClient, PredictionService } from "tfwire/serving";
      export const client = grpcWebClient(PredictionService, "http://localhost");`,
  });
});

test("instanceof holds between the errors of two copies, and only for their own class", () => {
  const program = `
    import { createRequire } from "node:module";
    import * as one from "tfwire";
    const other = createRequire(import.meta.url)("tfwire");
    const names = ["DecodeError", "EncodeError", "ParseError", "FileError"];
    const classesOf = (error) => names.filter((name) => error instanceof one[name]).join();
    class Mine extends one.DecodeError {}
    const errors = [...names.map((name) => new other[name]("BAD_VALUE", "")), new Mine("", ""), new Error(), null];
    console.log(errors.map(classesOf).join(), errors.findIndex((error) => error instanceof Mine), one.FileError === other.FileError);`;
  const output = run(process.execPath, ["--input-type=module", "-e", program], {
    cwd,
    env: { ...process.env, NO_COLOR: "1" },
  });
  assert.equal(output.trim(), "DecodeError,EncodeError,ParseError,FileError,DecodeError,, 4 false");
});

test.run();
