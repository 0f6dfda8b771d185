// What the tests of the page share.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { suite } from "uvu";
import { launch, withPage } from "./browser.ts";

/** A suite with one browser. Its `bothWays` runs a test on the served page, and on the saved one with the path dropped. */
export function pageSuite(name) {
  const test = suite(name);
  test.before(async (context) => {
    context.browser = await launch();
  });
  test.after(({ browser }) => browser.close());
  const inWays = (ways) => (title, path, use, options) => {
    for (const way of ways) test(`${title} (${way})`, ({ browser }) => withPage(browser, way, path, use, options));
  };
  return Object.assign(test, { inWays, bothWays: inWays(["served", "dropped"]) });
}

/** Waits until `read` gives the expected value, or text that matches a pattern. */
export async function shows(read, expected) {
  const isPattern = expected instanceof RegExp;
  for (const end = Date.now() + 20_000; ; await setTimeout(25)) {
    const found = await (read.allInnerTexts ? read.allInnerTexts() : read());
    const value = isPattern ? String(found) : found;
    if (isPattern ? expected.test(value) : isDeepStrictEqual(value, expected)) return;
    if (Date.now() > end) return isPattern ? assert.match(value, expected) : assert.deepEqual(value, expected);
  }
}

/** Makes the function that reads the cells of some rows. */
export const cellsOf = (rows) => () =>
  rows.evaluateAll((all) => all.map((row) => Array.from(row.cells, (cell) => cell.textContent.trim())));

export const rowsOf = (page, table) => page.locator(`table[aria-label="${table}"] tbody tr`);

/** Makes the function that reads a list of figures, by their labels. */
export const factsOf = (within) => () =>
  within
    .locator(".facts div")
    .evaluateAll((all) =>
      Object.fromEntries(all.map(({ children }) => Array.from(children, ({ textContent }) => textContent))),
    );

export const link = (within, name) => within.getByRole("link", { name, exact: true }).first();
export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
