import assert from "node:assert/strict";
import { test } from "uvu";
import { bucketDirectory, readRecords } from "../../../src/files/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { toArray } from "../../support/iterate.ts";
import { frames } from "../../support/records.ts";
import { numbered } from "../../support/shards.ts";
import { BROKEN, thenBreaks } from "../../support/sources.ts";
import { fakeBucket } from "../../support/stores.ts";

const MIB = 2 ** 20;
const mebibytes = (count) => Array(count).fill(new Uint8Array(MIB));

test("a long stream goes up in parts of one size, and one that fails is called off", async () => {
  const [bucket, calls] = [fakeBucket(), []];
  async function createMultipartUpload(key) {
    const upload = await bucket.createMultipartUpload(key);
    const uploadPart = (number, bytes) => calls.push(bytes.length / MIB) && upload.uploadPart(number, bytes);
    return { ...upload, uploadPart, abort: async () => calls.push("abort") };
  }
  const directory = bucketDirectory({ ...bucket, createMultipartUpload }, "p/");
  await directory.write("whole", mebibytes(33));
  await assert.rejects(directory.write("cut", thenBreaks(mebibytes(17))), BROKEN);
  assert.deepEqual(calls, [16, 16, 1, 16, "abort"]);
  assert.deepEqual([[...bucket.objects.keys()], (await directory.open("whole")).size], [["p/whole"], 33 * MIB]);
});

test("a failure that R2 calls passing is tried again, and any other is an IO error", async () => {
  const bucket = fakeBucket();
  await bucket.put("f", frames(numbered(3)));
  const failures = [new Error("get: We encountered an internal error. (10001)")];
  const get = (...args) => (failures.length > 0 ? Promise.reject(failures.pop()) : bucket.get(...args));
  const file = await bucketDirectory({ ...bucket, get }).open("f");
  assert.deepEqual(await toArray(readRecords(file)), numbered(3));
  failures.push(new Error("get: Access denied. (10003)"));
  await assert.rejects(toArray(readRecords(file)), { code: "IO", file: "f", message: /Access denied/ });
});

test("a lock that is no longer renewed is taken over, and its holder then knows", async () => {
  const bucket = fakeBucket();
  const first = await bucketDirectory(bucket).lock("x");
  const [lock] = bucket.objects.values();
  lock.uploaded = new Date(Date.now() - 31_000);
  const second = await bucketDirectory(bucket).lock("x");
  assert.deepEqual([await first.isHeld(), await second.isHeld()], [false, true]);
  await first();
  assert.equal(bucket.objects.size, 1);
  await second();
  assert.equal(bucket.objects.size, 0);
});

test("an object that marks a folder is no file in it", async () => {
  const bucket = fakeBucket();
  for (const key of ["a/", "a/x"]) await bucket.put(key, utf8(""));
  assert.deepEqual(await bucketDirectory(bucket).list("a"), ["x"]);
});

test("bucketDirectory refuses what is no binding", () => {
  assert.throws(() => bucketDirectory("my-bucket"), { code: "UNSUPPORTED", message: /R2 binding/ });
  assert.throws(() => bucketDirectory(fakeBucket(), "../x"), { code: "BAD_PATH" });
});

test.run();
