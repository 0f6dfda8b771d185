// Counts the work that a call does, so that a test of growth gives the same answer on any machine.
import { Session } from "node:inspector/promises";
import { setFlagsFromString } from "node:v8";

// Optimised code does not count its calls, and when V8 makes it depends on timing.
setFlagsFromString("--no-opt");

const session = new Session();
session.connect();
await session.post("Profiler.enable");
await session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });

const TypedArray = Object.getPrototypeOf(Uint8Array);
const ofThis = (self) => self.length;
const ofArgument = (_, [source]) => source?.length ?? 0;
const ofResult = (_self, _args, result) => result.length;
const untilFound = (self, [, from = 0], index) => (index < 0 ? self.length : index) - from;

/** Built-in methods whose time grows with their data, and how many items a call goes through. */
const BUILT_IN = [
  [TypedArray.prototype, { set: ofArgument, slice: ofResult, indexOf: untilFound, includes: ofThis }],
  [TypedArray.prototype, { copyWithin: (self, [, start, end = self.length]) => end - start }],
  [Array.prototype, { slice: ofResult, concat: ofResult, indexOf: untilFound, includes: ofThis, join: ofThis }],
  [Array.prototype, { unshift: ofThis, splice: ofThis }],
  [String.prototype, { indexOf: untilFound, split: ofThis, replace: ofThis }],
  [Object, { keys: ofResult, values: ofResult, entries: ofResult }],
  [TextDecoder.prototype, { decode: ofArgument }],
  [TextEncoder.prototype, { encode: ofArgument, encodeInto: ofArgument }],
];

/** Has the built-in methods report to `add`. Returns the function that undoes that. */
function watchBuiltIns(add) {
  const originals = BUILT_IN.flatMap(([owner, sizes]) =>
    Object.entries(sizes).map(([name, sizeOf]) => [owner, name, owner[name], sizeOf]),
  );
  for (const [owner, name, original, sizeOf] of originals) {
    owner[name] = function (...args) {
      const result = original.apply(this, args);
      add(sizeOf(this, args, result));
      return result;
    };
  }
  return () => {
    for (const [owner, name, original] of originals) owner[name] = original;
  };
}

/** How often the project's blocks of code have run since the last call, by V8's own counters. */
async function blocksRun() {
  const { result } = await session.post("Profiler.takePreciseCoverage");
  const ours = result.filter(({ url }) => /\/(src|scaling)\//.test(url) && !url.includes("node_modules"));
  const ranges = ours.flatMap(({ functions }) => functions).flatMap((each) => each.ranges);
  return ranges.reduce((sum, { count }) => sum + count, 0);
}

/** The blocks that `run` ran, and the items that it had built-in methods go through. */
export async function countWork(run) {
  let items = 0;
  await blocksRun();
  const restore = watchBuiltIns((count) => {
    items += count;
  });
  try {
    await run();
  } finally {
    restore();
  }
  return { blocks: await blocksRun(), items };
}
