import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "uvu";
import { builtPage, pageHtml } from "../../../src/cli/view/page.ts";
import { folderWith } from "../../support/command.ts";

const page = await builtPage(folderWith({ "main.js": "start()", "style.css": "p{}" }));
const contentOf = (html, name) => new RegExp(`"${name}" content="([^"]*)"`).exec(html)[1];

test("the policy allows just the page's own script, and requests only to a server", () => {
  const policy = (served) => contentOf(pageHtml(page, { limits: {}, served }), "Content-Security-Policy").split("; ");
  const hash = createHash("sha256").update("start()").digest("base64");
  for (const rule of ["default-src 'none'", `script-src 'sha256-${hash}'`, "connect-src 'none'"])
    assert.ok(policy().includes(rule), rule);
  assert.ok(policy(["a"]).includes("connect-src 'self'"));
});

test("a file's name stays text", () => {
  const settings = { limits: { maxDepth: 5 }, served: ['"><img src=x>&amp;'] };
  const html = pageHtml(page, settings);
  assert.ok(!html.includes("<img"));
  assert.deepEqual(JSON.parse(decodeURIComponent(contentOf(html, "tfwire-settings"))), settings);
});

test("a page that has not been built says so", () =>
  assert.rejects(builtPage(folderWith({})), /main\.js: the page has not been built/));

test.run();
