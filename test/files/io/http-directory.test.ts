import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { test } from "uvu";
import { httpDirectory, openSnapshot, readRecordAt, readRecords } from "../../../src/files/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { fileHandler, withServer } from "../../support/http-server.ts";
import { toArray } from "../../support/iterate.ts";
import { frames } from "../../support/records.ts";
import { caseDirectory } from "../../support/snapshots.ts";

const RECORDS = [utf8("a"), new Uint8Array(5000), utf8("z")];
const LAST = 17 + 5016;
const FILES = new Map([
  ["data/r #1?", frames(RECORDS)],
  ["data/empty", new Uint8Array(0)],
]);

/** Runs `use` on the file of records, from a server with this handler. */
const withFile = (handler, use) =>
  withServer(handler, async ({ url, requests }) =>
    use(await httpDirectory(`${url}/data`, { maxRetryDelayMs: 0 }).open("r #1?"), requests),
  );

for (const quirks of [{}, { ignoresRange: true }, { ignoresRange: true, hidesLength: true }, { mostBytes: 2000 }]) {
  test(`httpDirectory reads from a server with the quirks ${JSON.stringify(quirks)}`, async () => {
    await withServer(fileHandler(FILES, quirks), async ({ url }) => {
      const directory = httpDirectory(`${url}/data/`);
      const file = await directory.open("r #1?");
      assert.deepEqual(await toArray(readRecords(file)), RECORDS);
      assert.deepEqual(await toArray(readRecords(file, { offset: LAST })), [utf8("z")]);
      assert.deepEqual(await readRecordAt(file, LAST), utf8("z"));
      assert.equal((await directory.open("empty")).size, 0);
      assert.equal(await directory.open("absent"), undefined);
    });
  });
}

test("httpDirectory asks only for the ranges that are needed", async () => {
  await withFile(fileHandler(FILES), async (file, requests) => {
    await readRecordAt(file, LAST, { compression: "NONE" });
    assert.deepEqual(
      requests.map(({ range }) => range),
      ["bytes=0-0", "bytes=5033-5044", "bytes=5045-5049"],
    );
  });
});

test("httpDirectory fetches a file once for all reads if the server ignores Range", async () => {
  await withFile(fileHandler(FILES, { ignoresRange: true }), async (file, requests) => {
    await readRecordAt(file, LAST);
    assert.equal(requests.length, 2);
  });
});

test("httpDirectory reports a body that is cut short", async () => {
  for (const ignoresRange of [false, true]) {
    const dropping = fileHandler(FILES, { cutsAfter: 100, ignoresRange });
    await withFile(dropping, (file) => assert.rejects(toArray(readRecords(file)), { code: "IO" }));
  }
  const short = (_, response) => response.writeHead(206, { "content-range": "bytes 0-99/100" }).end("x");
  await withFile(short, (file) => assert.rejects(file.read(0, 100), { code: "TRUNCATED" }));
});

test("httpDirectory refuses a range that starts later than it asked", async () => {
  const late = (_, response) => response.writeHead(206, { "content-range": "bytes 5-5/100" }).end("x");
  await withFile(late, (file) => assert.rejects(file.read(0, 1), /expected a range from 0, found one from 5/));
});

test("httpDirectory asks for the size when Content-Range is hidden, and trusts no error page's", async () => {
  const hiding = (headStatus) => (request, response) =>
    request.method === "GET"
      ? response.writeHead(206).end("x")
      : response.writeHead(headStatus, { "content-length": 77 }).end();
  await withFile(hiding(200), (file) => assert.equal(file.size, 77));
  await assert.rejects(withFile(hiding(403), assert.fail), { code: "IO", message: /the file's size/ });
});

test("httpDirectory does not take the length of an encoded body for the file's", async () => {
  const encoding = (_, response) => response.setHeader("content-encoding", "gzip").end(gzipSync(frames(RECORDS)));
  await withFile(encoding, async (file) => assert.deepEqual(await toArray(readRecords(file)), RECORDS));
});

test("httpDirectory sends its headers and query, and keeps the query out of errors", async () => {
  const refusing = (_, response) => response.writeHead(403).end();
  await withServer(refusing, async ({ url, requests }) => {
    const directory = httpDirectory(`${url}/data?sig=1`, { headers: { "x-user": "me" } });
    await assert.rejects(directory.open("f"), {
      code: "IO",
      message: `${url}/data/f: expected a file, found HTTP status 403`,
    });
    assert.deepEqual([requests[0].url, requests[0].headers["x-user"]], ["/data/f?sig=1", "me"]);
  });
});

test("httpDirectory reports a failed request, and asks for no path outside", async () => {
  await withServer(fileHandler(FILES), async ({ url, requests }) => {
    const fetch = () => Promise.reject(new Error("offline"));
    await assert.rejects(httpDirectory(url, { fetch, retries: 0 }).open("f"), { code: "IO", message: /offline/ });
    await assert.rejects(httpDirectory(`${url}/other`).open("../data/empty"), { code: "BAD_PATH" });
    assert.equal(await httpDirectory(`${url}/other`).open("%2e%2e/data/empty"), undefined);
    assert.equal(requests.length, 1);
  });
});

test("httpDirectory stops on an abort", async () => {
  const stop = new AbortController();
  await withServer(
    () => stop.abort(),
    ({ url }) => assert.rejects(httpDirectory(url).open("f", { signal: stop.signal }), { name: "AbortError" }),
  );
});

test("httpDirectory serves a saved dataset as it is, and other snapshots given their files", async () => {
  const countOf = async (directory) => (await toArray((await openSnapshot(directory)).elements())).length;
  await withServer(fileHandler(caseDirectory("save/gzip").files), async ({ url }) => {
    assert.equal(await countOf(httpDirectory(url)), 6);
  });
  const { files } = caseDirectory("distributed/many_chunks");
  await withServer(fileHandler(files), async ({ url }) => {
    await assert.rejects(countOf(httpDirectory(url)), { code: "UNSUPPORTED", option: "files" });
    assert.equal(await countOf(httpDirectory(url, { files: [...files.keys()] })), 14);
  });
});

test("httpDirectory lists the folders of its files", async () => {
  const directory = httpDirectory("http://127.0.0.1", { files: ["a/b/c", "./a/d", "a/b/e", "f"] });
  const listed = await Promise.all(["", "a", "a/b/", "f", "g"].map((path) => directory.list(path)));
  assert.deepEqual(listed, [["a", "f"], ["b", "d"], ["c", "e"], [], []]);
});

test("httpDirectory refuses options that it cannot use, and a URL that is none", () => {
  for (const [name, value] of [
    ["files", "a,b"],
    ["files", [1]],
    ["fetch", {}],
    ["headers", { authorization: "secret\nsecret" }],
    ["retries", -1],
    ["retries", "3"],
    ["maxRetryDelayMs", Number.NaN],
    ["maxBytes", "1MB"],
  ]) {
    const isRefusal = (error) => error.path.startsWith(`options.${name}`) && !error.message.includes("secret");
    assert.throws(() => httpDirectory("http://127.0.0.1", { [name]: value }), isRefusal);
  }
  assert.throws(() => httpDirectory("http://127.0.0.1", ["a", "b"]), { path: "options" });
  assert.throws(() => httpDirectory("http://a:b@127.0.0.1", { headers: { Authorization: "c" } }), /no Authorization/);
  assert.throws(() => httpDirectory("/models?sig=secret"), /location.href\), found "\/models"$/);
});

test.run();
