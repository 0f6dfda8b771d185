import assert from "node:assert/strict";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { test } from "uvu";
import { httpDirectory, readRecordAt, readRecords } from "../../../src/files/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { crossOrigin, fileHandler, withServer } from "../../support/http-server.ts";
import { toArray } from "../../support/iterate.ts";
import { randomBytes } from "../../support/random.ts";
import { frames } from "../../support/records.ts";

const RECORDS = Array.from({ length: 300 }, (_, at) => new Uint8Array(60).fill(at));
const BYTES = frames(RECORDS);
const html = () => ({ "content-type": "text/html; charset=utf-8" });
const stored = (bytes, encoding, quirks) =>
  fileHandler(new Map([["f", bytes]]), { headers: () => ({ "content-encoding": encoding }), ...quirks });
const EXPOSE = { code: "IO", message: /Content-Range, Content-Encoding .* Access-Control-Expose-Headers/ };

test("410 is an absent file, also in a Response", async () => {
  await withServer(fileHandler(new Map(), { absent: 410 }), async ({ url }) => {
    assert.equal(await httpDirectory(url).open("f"), undefined);
    await assert.rejects(toArray(readRecords(await fetch(url))), { code: "NOT_FOUND" });
  });
});

test("a page in place of a 404 is an absent file, unless the name or the option files vouches for it", async () => {
  for (const [page, headers] of [
    ["<!DOCTYPE html><title>App</title>"],
    ["\ufeff\n  <html lang=en>"],
    ["<!-- built today --><div id=root></div>", html],
    ["<h1>Not here</h1>", html],
  ]) {
    for (const ignoresRange of [false, true]) {
      await withServer(fileHandler(new Map(), { absent: utf8(page), headers, ignoresRange }), async ({ url }) => {
        assert.equal(await httpDirectory(url).open("saved_model.pb"), undefined);
        assert.equal((await httpDirectory(url).open("assets/report.html")).size, utf8(page).length);
        assert.equal((await httpDirectory(url, { files: ["f"] }).open("f")).size, utf8(page).length);
      });
    }
  }
  const absent = gzipSync("<!doctype html>");
  await withServer(
    fileHandler(new Map(), { absent, headers: () => ({ "content-encoding": "gzip" }) }),
    async ({ url }) => {
      assert.equal(await httpDirectory(url).open("f"), undefined);
    },
  );
});

test("a file is no page for its type alone, or for starting with <", async () => {
  for (const [bytes, headers] of [[BYTES, html], [utf8('model_checkpoint_path: "m"'), html], [utf8("<unk>\n<s>\n")]]) {
    await withServer(fileHandler(new Map([["f", bytes]]), { headers }), async ({ url }) => {
      assert.equal((await httpDirectory(url).open("f")).size, bytes.length);
    });
  }
});

for (const [where, fetch] of [
  ["on one origin", undefined],
  ["across origins", crossOrigin()],
  ["with Content-Range alone exposed", crossOrigin(["content-range"])],
]) {
  test(`a file that is stored with a Content-Encoding is read whole ${where}`, async () => {
    for (const ignoresRange of [false, true]) {
      for (const [bytes, encoding] of [
        [gzipSync(BYTES), "gzip"],
        [brotliCompressSync(BYTES), "br"],
        [BYTES, "identity"],
      ]) {
        await withServer(stored(bytes, encoding, { ignoresRange }), async ({ url }) => {
          const file = await httpDirectory(url, { fetch }).open("f");
          assert.equal(file.size, BYTES.length);
          for (const growing of [false, true]) assert.deepEqual(await toArray(readRecords(file, { growing })), RECORDS);
          assert.deepEqual(await readRecordAt(file, 76 * 299), RECORDS[299]);
        });
      }
    }
  });
}

test("a gzip file that fetch has decoded is read with the option GZIP too", async () => {
  await withServer(stored(gzipSync(BYTES), "gzip"), async ({ url }) => {
    for (const source of [await httpDirectory(url).open("f"), await fetch(`${url}/f`)]) {
      assert.deepEqual(await toArray(readRecords(source, { compression: "GZIP" })), RECORDS);
    }
  });
});

test("a hidden encoding that makes a size wrong is an error that names the headers to expose", async () => {
  const plain = fileHandler(new Map([["f", BYTES]]));
  const compressed = stored(gzipSync(BYTES), "gzip");
  const compressesWholeFiles = (request, response) => (request.headers.range ? plain : compressed)(request, response);
  await withServer(compressesWholeFiles, ({ url }) =>
    assert.rejects(httpDirectory(url, { fetch: crossOrigin() }).open("f"), EXPOSE),
  );
  for (const padding of [0, 300_000]) {
    const long = gzipSync(frames([randomBytes(300_000), new Uint8Array(padding)]));
    await withServer(stored(long, "gzip", { ignoresRange: true }), async ({ url }) => {
      const file = await httpDirectory(url, { fetch: crossOrigin() }).open("f");
      for (const growing of [false, true]) await assert.rejects(toArray(readRecords(file, { growing })), EXPOSE);
    });
  }
});

test("maxBytes bounds a file that has to be kept in memory", async () => {
  const tooLarge = { code: "TOO_LARGE", message: /option maxBytes/ };
  await withServer(stored(gzipSync(BYTES), "gzip"), ({ url }) =>
    assert.rejects(httpDirectory(url, { maxBytes: 1000 }).open("f"), tooLarge),
  );
  await withServer(fileHandler(new Map([["f", BYTES]]), { ignoresRange: true }), async ({ url }) => {
    const file = await httpDirectory(url, { maxBytes: 1000 }).open("f");
    await assert.rejects(readRecordAt(file, 0), tooLarge);
    assert.deepEqual(await toArray(readRecords(file)), RECORDS);
  });
});

test("50 opens and reads at once fetch a file once from a server without Range", async () => {
  for (const hidesLength of [false, true]) {
    await withServer(fileHandler(new Map([["f", BYTES]]), { ignoresRange: true, hidesLength }), async (server) => {
      const directory = httpDirectory(server.url);
      const reads = RECORDS.slice(0, 50).map(async (_, at) => readRecordAt(await directory.open("f"), 76 * at));
      assert.deepEqual([await Promise.all(reads), server.requests.length], [RECORDS.slice(0, 50), 2]);
    });
  }
});

test.run();
