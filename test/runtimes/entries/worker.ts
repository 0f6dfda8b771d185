// A Worker: `workerd test` calls `test`, and `workerd serve` calls `fetch`.
import { memoryDirectory, readRecords } from "../../../src/files/index.ts";
import { Example, exampleValues } from "../../../src/index.ts";
import { runChecks } from "../checks.ts";

export default {
  async test(_, { CASES }) {
    const all = Object.entries(CASES).map(([path, text]) => [
      path,
      Uint8Array.from(atob(text), (c) => c.charCodeAt(0)),
    ]);
    function folder(name) {
      const inside = all.filter(([path]) => name === "" || path.startsWith(`${name}/`));
      return memoryDirectory(inside.map(([path, bytes]) => [path.slice(name && name.length + 1), bytes]));
    }
    console.log(await runChecks(folder, memoryDirectory));
  },

  /** Takes a TFRecord file as it streams in, and answers with the number of values of each feature. */
  async fetch(request) {
    const counts = {};
    for await (const record of readRecords(request.body)) {
      for (const [name, values] of Object.entries(exampleValues(Example.decode(record)))) {
        counts[name] = (counts[name] ?? 0) + values.length;
      }
    }
    return Response.json(counts);
  },
};
