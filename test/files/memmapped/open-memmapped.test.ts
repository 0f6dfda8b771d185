import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, openMemmapped, writeMemmapped } from "../../../src/files/index.ts";
import { localFile } from "../../../src/fs/index.ts";
import { DataType, GraphDef, MemmappedFileSystemDirectory } from "../../../src/index.ts";
import { hex, join, utf8 } from "../../support/bytes.ts";
import { casePath, casesOf } from "../../support/cases.ts";
import { shapeProto } from "../../support/checkpoints.ts";
import { countingDirectory } from "../../support/directories.ts";
import { readBytes } from "../../support/files.ts";
import { nodesJson } from "../../support/meta-graph-json.ts";
import { base64, tensorJson } from "../../support/tensor-json.ts";
import { float32 } from "../../support/tensors.ts";

const CASES = casesOf("memmapped");
const SOUND = CASES.find(({ tensors }) => tensors);
const PACKAGE = readBytes(SOUND.path);
const GRAPH = hex("0a090a017812044e6f4f70");

const u64 = (value) => new Uint8Array(BigUint64Array.of(BigInt(value)).buffer);

function packageOf(body, ...element) {
  return join(
    body,
    MemmappedFileSystemDirectory.encode(MemmappedFileSystemDirectory.create({ element })),
    u64(body.length),
  );
}

test("openMemmapped reads what TensorFlow does, from any kind of source", async () => {
  for (const source of [PACKAGE, localFile(SOUND.path), new Blob([PACKAGE]), new Response(PACKAGE)]) {
    const opened = await openMemmapped(source);
    const places = SOUND.directory.element.map(({ name, offset = 0, length }) => [
      name,
      { offset: +offset, length: +length },
    ]);
    assert.deepEqual([...opened.regions], places);
    assert.deepEqual(opened.names, [...opened.regions.keys()]);
    for (const [name, bytes] of Object.entries(SOUND.regions)) assert.equal(base64(await opened.region(name)), bytes);
    for (const [name, tensor] of Object.entries(SOUND.tensors))
      assert.deepEqual(tensorJson(await opened.tensor(name)), tensor);
  }
});

test("openMemmapped refuses the packages that TensorFlow does", async () => {
  const refused = CASES.filter(({ error }) => error);
  assert.ok(refused.length > 0);
  for (const { path } of refused)
    await assert.rejects(openMemmapped(localFile(path)), { code: "BAD_FORMAT", file: path });
});

test("openMemmapped works out the lengths that an old package lacks", async () => {
  const [old, sound] = await Promise.all(
    [localFile(casePath("memmapped/no_lengths")), PACKAGE].map((file) => openMemmapped(file)),
  );
  assert.deepEqual(await old.graph(), await sound.graph());
  for (const [name, tensor] of Object.entries(SOUND.tensors))
    assert.deepEqual(tensorJson(await old.tensor(name)), tensor);
});

test("graph reads the region named with a dot", async () => {
  const bytes = join(GRAPH, hex("0a1912156d656d6d61707065645f7061636b6167653a2f2f2e180b 0b00000000000000"));
  assert.deepEqual(nodesJson(await (await openMemmapped(bytes)).graph()), [["x", "NoOp"]]);
  await assert.rejects((await openMemmapped(PACKAGE, { maxDepth: 1 })).graph(), { message: /option maxDepth/ });
});

test("region reads its own bytes and no others", async () => {
  const directory = countingDirectory(memoryDirectory({ package: PACKAGE }));
  const opened = await openMemmapped(await directory.open("package"));
  assert.equal(directory.reads.length, 2);
  await opened.region("ids_1.x");
  assert.deepEqual(directory.reads.slice(2), [{ path: "package", offset: 64, length: 48 }]);
  await assert.rejects(opened.region("ids_1.x", { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("region and tensor view the caller's bytes, unless the numbers are not aligned", async () => {
  const opened = await openMemmapped(PACKAGE);
  assert.equal((await opened.region("weights")).buffer, PACKAGE.buffer);
  assert.equal((await opened.tensor("weights")).data.buffer, PACKAGE.buffer);
  const shifted = await openMemmapped(join(hex("00"), PACKAGE).subarray(1));
  assert.deepEqual(await shifted.tensor("ids_1.x"), await opened.tensor("ids_1.x"));
});

test("openMemmapped says what is wrong with a file", async () => {
  for (const [bytes, message] of [
    [u64(0), /more than 8 bytes, found 8/],
    [GRAPH, /the offset of its directory at the end/],
    [utf8("version https://git-lfs.github.com/spec/v1\n"), /Git LFS pointer/],
    [join(hex("0a05"), u64(0)), /MemmappedFileSystemDirectory/],
    [packageOf(GRAPH), /regions, found none/],
    [packageOf(GRAPH, { name: "a", length: 2 ** 40 }), /"a" running into it/],
    [packageOf(GRAPH, { name: "a", offset: 2n ** 64n - 1n, length: 1 }), /rising offsets/],
  ]) {
    await assert.rejects(openMemmapped(bytes), { name: "FileError", code: "BAD_FORMAT", message });
  }
});

test("tensor refuses a node that its region does not fit", async () => {
  for (const [dtype, size, region, message] of [
    [DataType.DT_FLOAT, 2 ** 38, "w", /expected 1099511627776 bytes/],
    [DataType.DT_STRING, 1, "w", /a dtype of fixed width/],
    [DataType.DT_FLOAT, 1, "../../secret", /the name of a region, found "\.\.\/\.\.\/secret"/],
  ]) {
    const attr = {
      dtype: { value: { case: "type", value: dtype } },
      shape: { value: { case: "shape", value: shapeProto(size) } },
      memory_region_name: { value: { case: "s", value: utf8(region) } },
    };
    const graph = GraphDef.create({ node: [{ name: "n", op: "ImmutableConst", attr }] });
    const opened = await openMemmapped(writeMemmapped({ w: float32(1), ".": graph }));
    await assert.rejects(opened.tensor("n"), { name: "FileError", message });
    await assert.rejects(opened.tensor("absent"), { code: "NOT_FOUND" });
  }
});

test.run();
