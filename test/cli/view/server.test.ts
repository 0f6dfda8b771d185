import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "uvu";
import { Served } from "../../../src/cli/view/served.ts";
import { serve } from "../../../src/cli/view/server.ts";
import { folderWith } from "../../support/command.ts";

const folder = folderWith({
  "data/digits": "0123456789",
  "data/empty": "",
  "data/sub/a #?%é.html": "<script>",
  "data-2/secret": "s",
  secret: "s",
});
symlinkSync("../secret", join(folder, "data/out"));
symlinkSync("../data-2", join(folder, "data/beside"));
symlinkSync("sub", join(folder, "data/inside"));
symlinkSync("loop", join(folder, "data/loop"));
execFileSync("mkfifo", [join(folder, "data/pipe")]);

/** `get` takes a path after the token, or one that starts with a slash. Unlike `fetch`, it sends that as it is. */
async function withServer(paths, use) {
  const { url, server } = await serve(
    "<p>page</p>",
    paths && (await Served.of(paths.map((path) => join(folder, path)))),
  );
  const { port, pathname } = new URL(url);
  async function get(path, headers = {}, method = "GET") {
    const sent = request({
      host: "127.0.0.1",
      port,
      method,
      headers,
      agent: false,
      path: path[0] === "/" ? path : pathname + path,
    });
    const [response] = await once(sent.end(), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  await use(get, { url, server, pathname }).finally(() => server.close());
}

test("it listens on 127.0.0.1 alone, and each server has a token of its own", () =>
  withServer(undefined, async (get, { url, server, pathname }) => {
    assert.equal(server.address().address, "127.0.0.1");
    assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{32}\/$/);
    const { body, headers } = await get("");
    assert.deepEqual([body, headers["content-security-policy"]], ["<p>page</p>", "frame-ancestors 'none'"]);
    assert.equal((await get(pathname.slice(0, -1))).headers.location, pathname);
    assert.equal((await get("folders/")).status, 404);
    await withServer(undefined, async (other) => assert.equal((await other(pathname)).status, 403));
    await assert.rejects(serve("", undefined, server.address().port), /cannot listen on port \d+: it is in use/);
  }));

test("every request needs the token and a loopback name, and can only read", () =>
  withServer(["data"], async (get, { pathname }) => {
    for (const path of ["/", "/files/data/digits", `${pathname.slice(0, -2)}/files/data/digits`]) {
      assert.deepEqual(
        [(await get(path)).status, (await get(path)).body.includes(pathname.slice(1, -1))],
        [403, false],
      );
    }
    for (const host of ["localhost:9000", "LOCALHOST", "127.0.0.1:1", "[::1]:8000"])
      assert.equal((await get("", { host })).status, 200, host);
    for (const host of ["site.example", "localhost.example", "127.0.0.1.example:80"])
      assert.equal((await get("", { host })).status, 403, host);
    for (const method of ["PUT", "POST", "DELETE", "OPTIONS"])
      assert.equal((await get("files/data/digits", {}, method)).status, 405);
  }));

test("it serves ranges, and tells versions apart", () =>
  withServer(["data"], async (get) => {
    for (const [range, ...expected] of [
      ["bytes=2-4", 206, "bytes 2-4/10", "234"],
      ["bytes=7-", 206, "bytes 7-9/10", "789"],
      ["bytes=8-99", 206, "bytes 8-9/10", "89"],
      ["bytes=-3", 206, "bytes 7-9/10", "789"],
      ["bytes=10-", 416, "bytes */10", "The file has no such range.\n"],
      ["bytes=4-2", 200, undefined, "0123456789"],
      ["bytes=0-1,4-5", 200, undefined, "0123456789"],
    ]) {
      const { status, headers, body } = await get("files/data/digits", { range });
      assert.deepEqual([status, headers["content-range"], body], expected, range);
    }
    assert.deepEqual(
      [(await get("files/data/empty")).status, (await get("files/data/empty", { range: "bytes=0-0" })).status],
      [200, 416],
    );
    const { headers, body } = await get("files/data/digits", {}, "HEAD");
    assert.deepEqual([headers["content-length"], body], ["10", ""]);
    appendFileSync(join(folder, "data/digits"), "!");
    assert.equal(
      (await get("files/data/digits", { range: "bytes=0-0", "if-range": headers.etag })).body,
      "0123456789!",
    );
  }));

test("a file of any name is served as bytes that no browser runs", () =>
  withServer(["data"], async (get) => {
    const { body, headers } = await get(`files/data/inside/${encodeURIComponent("a #?%é.html")}`);
    assert.deepEqual(
      [body, headers["content-type"], headers["x-content-type-options"]],
      ["<script>", "application/octet-stream", "nosniff"],
    );
    assert.equal((await get("files/data/%")).status, 400);
  }));

test("nothing outside the path is served, by dots or by links, and a pipe is not opened", () =>
  withServer(["data"], async (get) => {
    for (const [path, status] of [
      ["files/secret", 404],
      ["files/data/../secret", 403],
      ["files/data/%2e%2e%2fsecret", 403],
      ["files/data/%00", 403],
      ["files/data/out", 403],
      ["folders/data/beside", 403],
      ["files/data/beside/secret", 404],
      ["files/data/beside/absent", 404],
      ["files/data/loop", 403],
      ["files/data/pipe", 404],
      ["files/data/sub", 404],
      ["folders/data/digits", 404],
    ]) {
      assert.equal((await get(path)).status, status, path);
    }
    const listing = async (path) => JSON.parse((await get(`folders/${path}`)).body);
    const kinds = Object.fromEntries((await listing("data")).entries.map(({ name, kind }) => [name, kind]));
    assert.deepEqual(kinds, {
      beside: "other",
      digits: "file",
      empty: "file",
      inside: "folder",
      loop: "other",
      out: "other",
      pipe: "other",
      sub: "folder",
    });
    assert.equal((await listing("data/inside")).realPath, "/data/sub");
  }));

test("a file is served without its neighbours, and a link that the user names is followed", () =>
  withServer(["data/out"], async (get) => {
    assert.deepEqual(JSON.parse((await get("folders/")).body).entries, [{ name: "out", kind: "file" }]);
    assert.deepEqual([(await get("files/out")).body, (await get("files/digits")).status], ["s", 404]);
  }));

test("the address that starts the browser leads to the page once", async () => {
  const { url, launchUrl, server } = await serve("the page", undefined);
  try {
    const first = await fetch(launchUrl);
    assert.deepEqual([first.url, await first.text()], [url, "the page"]);
    assert.notEqual(launchUrl, url);
    assert.equal((await fetch(launchUrl)).status, 403);
  } finally {
    server.close();
    server.closeAllConnections();
  }
});

test.run();
