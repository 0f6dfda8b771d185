import assert from "node:assert/strict";
import { inspect } from "node:util";
import { test } from "uvu";
import { httpDirectory, openSnapshot, readRecords } from "../../../src/files/index.ts";
import { utf8 } from "../../support/bytes.ts";
import { fileHandler, inOrder, withServer } from "../../support/http-server.ts";
import { toArray } from "../../support/iterate.ts";
import { frame } from "../../support/records.ts";
import { settle } from "../../support/sources.ts";

const SOUND = fileHandler(new Map([["f", frame(utf8("a"))]]));
const NOWHERE = "http://127.0.0.1";
const answer = (status) => (_, response) => response.writeHead(status).end("later");
const hangUp = (request) => request.socket.destroy();

test("a busy or failing server and a dropped connection are tried again, in open and in reads", async () => {
  const faults = [answer(429), answer(503), hangUp, answer(500), SOUND, answer(502), hangUp, answer(408)];
  await withServer(inOrder(faults, SOUND), async ({ url, requests }) => {
    const file = await httpDirectory(url, { maxRetryDelayMs: 0 }).open("f");
    assert.deepEqual([await toArray(readRecords(file)), requests.length], [[utf8("a")], 9]);
  });
});

test("retries end, and a refusal gets none", async () => {
  for (const [status, retries, count] of [
    [503, undefined, 5],
    [503, 1, 2],
    [429, 0, 1],
    [400, 4, 1],
    [401, 4, 1],
    [403, 4, 1],
    [501, 4, 1],
  ]) {
    await withServer(answer(status), async ({ url, requests }) => {
      const opening = httpDirectory(url, { retries, maxRetryDelayMs: 0 }).open("f");
      await assert.rejects(opening, { code: "IO", cause: { status } });
      assert.equal(requests.length, count);
    });
  }
});

/** The delays that are asked for when every answer is a 503 with these headers. None of them is waited for. */
async function delaysFor(headers, options) {
  const delays = [];
  const real = globalThis.setTimeout;
  globalThis.setTimeout = (done, ms) => delays.push(ms) && queueMicrotask(done);
  const fetch = async () => new Response(null, { status: 503, headers });
  const error = await httpDirectory(NOWHERE, { fetch, ...options })
    .open("f")
    .catch((error) => error);
  globalThis.setTimeout = real;
  return { delays, error };
}

test("the delay doubles, and is at least what Retry-After asks for", async () => {
  for (const headers of [{}, { "retry-after": "soon" }, { "retry-after": new Date(0).toUTCString() }]) {
    const { delays } = await delaysFor(headers);
    const doublings = delays.map((ms) => Math.floor(Math.log2(ms / 100)));
    assert.deepEqual(doublings, [0, 1, 2, 3]);
  }
  assert.deepEqual((await delaysFor({ "retry-after": "7" }, { retries: 2 })).delays, [7000, 7000]);
  const dates = { date: new Date(1e9).toUTCString(), "retry-after": new Date(1e9 + 9000).toUTCString() };
  assert.deepEqual((await delaysFor(dates, { retries: 1 })).delays, [9000]);
});

test("a Retry-After past the limit fails at once", async () => {
  const { delays, error } = await delaysFor({ "retry-after": "3600" });
  assert.deepEqual(delays, []);
  assert.match(error.message, /503, and a Retry-After of 3600 s \(option maxRetryDelayMs\)/);
});

test("an abort ends the wait for a retry, and its timer", async () => {
  const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;
  const stop = new AbortController();
  const fetch = async () => new Response(null, { status: 429, headers: { "retry-after": "50" } });
  const opening = httpDirectory(NOWHERE, { fetch }).open("f", { signal: stop.signal });
  await settle();
  const waiting = timers();
  stop.abort();
  await assert.rejects(opening, { name: "AbortError" });
  await settle();
  assert.equal(timers(), waiting - 1);
});

test("a user and password in the URL are sent as Basic authorization", async () => {
  await withServer(SOUND, async ({ url, requests }) => {
    await httpDirectory(url.replace("//", "//me:p%40ß@")).open("f");
    assert.equal(requests[0].headers.authorization, `Basic ${Buffer.from("me:p@ß").toString("base64")}`);
  });
});

test("no error holds a URL's password or query, even when it is logged with its cause", async () => {
  const isClean = (error) => error.name === "FileError" && !/secret/.test(inspect(error, { depth: 9 }));
  const signed = (url) => `${url.replace("//", "//me:secret@")}/d?sig=secret#secret`;
  for (const handler of [answer(403), answer(500), hangUp]) {
    await withServer(handler, async ({ url }) => {
      await assert.rejects(httpDirectory(signed(url), { retries: 0 }).open("f"), isClean);
    });
  }
  const fetch = async (url) => {
    throw Object.assign(new Error(`no answer from ${url}`, { cause: new Error(`GET ${url.slice(16)}`) }), { url });
  };
  await assert.rejects(httpDirectory(signed(NOWHERE), { fetch, retries: 0 }).open("f"), isClean);
  await assert.rejects(toArray(readRecords(signed(NOWHERE))), isClean);
  await assert.rejects(openSnapshot(signed(NOWHERE)), isClean);
  await assert.rejects(toArray(readRecords({ ok: false, status: 500, url: signed(NOWHERE) })), isClean);
});

test("a directory sends at most 16 requests at once", async () => {
  let [running, most] = [0, 0];
  async function fetch() {
    most = Math.max(most, ++running);
    await new Promise(setImmediate);
    running--;
    return new Response("x", { status: 206, headers: { "content-range": "bytes 0-0/1" } });
  }
  const directory = httpDirectory(NOWHERE, { fetch });
  await Promise.all(Array.from({ length: 100 }, async (_, at) => (await directory.open(`${at}`)).read(0, 1)));
  assert.equal(most, 16);
});

const redirect = (location) => (_, response) => response.writeHead(307, { location }).end();

test("the caller's headers follow a redirect within the origin, and never to another", async () => {
  await withServer(SOUND, async (other) => {
    const handler = (request, response) =>
      redirect(request.url === "/f" ? "/moved" : `${other.url}/f`)(request, response);
    await withServer(handler, async ({ url, requests }) => {
      const file = await httpDirectory(url, { headers: { "x-api-key": "secret" } }).open("f");
      assert.deepEqual(await toArray(readRecords(file)), [utf8("a")]);
      const keysOf = (all) => new Set(all.map(({ headers }) => headers["x-api-key"]));
      assert.deepEqual([keysOf(requests), keysOf(other.requests)], [new Set(["secret"]), new Set([undefined])]);
      assert.ok(other.requests.every(({ range, headers }) => range && /identity/.test(headers["accept-encoding"])));
    });
  });
});

test("a redirect that the runtime hides, or that never ends, fails a request that has headers", async () => {
  const headers = { "x-api-key": "secret" };
  const hidden = async () => ({ type: "opaqueredirect", status: 0, headers: new Headers() });
  await assert.rejects(httpDirectory(NOWHERE, { headers, fetch: hidden }).open("f"), /this runtime hides/);
  await withServer(redirect("/f"), ({ url }) =>
    assert.rejects(httpDirectory(url, { headers }).open("f"), /20 redirects/),
  );
});

test("only an answer that is the file counts as the file", async () => {
  for (const [status, headers, body] of [
    [202, {}, ""],
    [204, {}, ""],
    [416, { "content-range": "bytes */17" }, ""],
    [200, { "content-range": "bytes 0-0/17" }, "x"],
  ]) {
    await withServer(
      (_, response) => response.writeHead(status, { ...headers, "content-length": body.length }).end(body),
      ({ url }) =>
        assert.rejects(httpDirectory(url).open("f"), { code: "IO", message: new RegExp(`status ${status}`) }),
    );
  }
});

test.run();
