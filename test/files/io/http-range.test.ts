import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { test } from "uvu";
import { httpDirectory, readRecordAt, readRecords } from "../../../src/files/index.ts";
import { crossOrigin, fileHandler, inOrder, withEtag, withServer } from "../../support/http-server.ts";
import { drain, toArray } from "../../support/iterate.ts";
import { randomBytes } from "../../support/random.ts";
import { frames } from "../../support/records.ts";

const recordsOf = (count, byte) => Array.from({ length: count }, () => new Uint8Array(100).fill(byte));
const OLD = frames(recordsOf(10, 1));
const open = (url, options) => httpDirectory(url, { maxRetryDelayMs: 0, ...options }).open("f");
const byDate = (bytes) => ({ "last-modified": new Date(bytes[12] * 1e9).toUTCString() });
const byWeakEtag = (bytes) => ({ etag: `W/${withEtag(bytes).etag}` });

for (const [what, headers, count, options] of [
  ["its ETag", withEtag, 10],
  ["its weak ETag", byWeakEtag, 10],
  ["its date", byDate, 10],
  ["its date, across origins", (bytes) => ({ ...withEtag(bytes), ...byDate(bytes) }), 10, { fetch: crossOrigin() }],
  ["a larger size", undefined, 20],
  ["a smaller size", undefined, 2],
]) {
  test(`a file that is replaced after open is told by ${what}`, async () => {
    for (const ignoresRange of [false, true]) {
      const files = new Map([["f", OLD]]);
      await withServer(fileHandler(files, { headers, ignoresRange }), async ({ url }) => {
        const file = await open(url, options);
        files.set("f", frames(recordsOf(count, 2)));
        for (const settings of [{}, { onDamage: assert.fail }]) {
          const { values, error } = await drain(readRecords(file, settings));
          assert.deepEqual([values, error.code], [[], "CHANGED"]);
        }
        await assert.rejects(readRecordAt(file, 116 * 9, { compression: "" }), { code: "CHANGED", file: `${url}/f` });
        assert.deepEqual(await toArray(readRecords(await open(url, options))), recordsOf(count, 2));
      });
    }
  });
}

test("a file that is replaced between two parts, or while a cut is mended, gives no byte of the new one", async () => {
  for (const quirk of [{ mostBytes: 232 }, { cutsAfter: 232 }, { cutsAfter: 232, ignoresRange: true }]) {
    const serve = (bytes) => fileHandler(new Map([["f", bytes]]), { headers: withEtag, ...quirk });
    await withServer(inOrder([serve(OLD), serve(OLD)], serve(frames(recordsOf(10, 2)))), async ({ url }) => {
      const { values, error } = await drain(readRecords(await open(url)));
      assert.deepEqual([values, error.code], [recordsOf(values.length, 1), "CHANGED"]);
    });
  }
});

test("the same bytes are no change, from a mirror with another date or a proxy that weakens the ETag", async () => {
  const serve = (headers) => fileHandler(new Map([["f", OLD]]), { headers: () => headers });
  const first = { etag: '"a"', "last-modified": new Date(0).toUTCString() };
  for (const later of [{ "last-modified": new Date(1e9).toUTCString() }, { etag: 'W/"a"' }]) {
    await withServer(inOrder([serve(first)], serve({ ...first, ...later })), async ({ url }) => {
      assert.equal((await toArray(readRecords(await open(url)))).length, 10);
    });
  }
});

test("a cut read resumes at the byte that it reached", async () => {
  const files = new Map([["f", OLD]]);
  const sound = fileHandler(files, { headers: withEtag });
  await withServer(
    inOrder([sound, fileHandler(files, { cutsAfter: 300, headers: withEtag })], sound),
    async ({ url, requests }) => {
      assert.deepEqual(await toArray(readRecords(await open(url))), recordsOf(10, 1));
      assert.equal(requests.at(-1).range, "bytes=300-1159");
    },
  );
});

test("a read outlasts many cuts if each connection brings much, and cuts of a whole file", async () => {
  const bytes = randomBytes(1_000_000);
  const files = new Map([["f", bytes]]);
  await withServer(fileHandler(files, { cutsAfter: 100_000, headers: withEtag }), async ({ url }) => {
    assert.deepEqual(await (await open(url)).read(0, bytes.length), bytes);
  });
  for (const hidesLength of [false, true]) {
    const serve = (cutsAfter) => fileHandler(files, { ignoresRange: true, hidesLength, cutsAfter, headers: withEtag });
    await withServer(inOrder([0, 70_000, 200_000, 100].map(serve), serve()), async ({ url }) => {
      assert.deepEqual(await (await open(url)).read(0, bytes.length), bytes);
    });
  }
});

for (const quirks of [{}, { ignoresRange: true }, { ignoresRange: true, hidesLength: true }]) {
  test(`growing follows a remote file from empty on, with the quirks ${JSON.stringify(quirks)}`, async () => {
    for (const whole of [OLD, gzipSync(OLD, { level: 0 })]) {
      const files = new Map([["f", new Uint8Array(0)]]);
      await withServer(fileHandler(files, { headers: withEtag, ...quirks }), async ({ url }) => {
        const file = await open(url);
        const cursor = { offset: 0 };
        const counts = [];
        for (const size of [0, 300, 300, 500, whole.length]) {
          files.set("f", whole.subarray(0, size));
          counts.push((await toArray(readRecords(file, { cursor, growing: true }))).length);
        }
        assert.deepEqual(counts, [0, 2, 0, 2, 6]);
      });
    }
  });
}

test("growing lets a file grow between any two requests, but not shrink", async () => {
  for (const [step, code] of [
    [116, undefined],
    [-116, "CHANGED"],
  ]) {
    let size = 580;
    const changing = {
      get() {
        size += step;
        return OLD.subarray(0, size);
      },
    };
    await withServer(fileHandler(changing, { headers: withEtag }), async ({ url }) => {
      const { values, error } = await drain(readRecords(await open(url), { growing: true }));
      assert.deepEqual([values.length, error?.code], [code ? 0 : 7, code]);
    });
  }
});

test("growing does not take a response that is too short for the file's end", async () => {
  const short = (_, response) => response.writeHead(206, { "content-range": "bytes 0-99/100" }).end("x");
  await withServer(short, async ({ url }) => {
    await assert.rejects(toArray(readRecords(await open(url), { growing: true })), { code: "IO" });
  });
});

test("a cut read does not resume without a validator", async () => {
  const [before, after] = [OLD, frames(recordsOf(10, 2))].map((bytes) => new Map([["f", bytes]]));
  const handler = inOrder([fileHandler(before), fileHandler(before, { cutsAfter: 300 })], fileHandler(after));
  await withServer(handler, async ({ url }) => {
    await assert.rejects(toArray(readRecords(await open(url))), { code: "IO", message: /ETag or Last-Modified/ });
  });
});

test.run();
