import { refuseValue } from "../../wire/errors.ts";

/** Refuses what stands where a writer's elements belong, such as one element or a promise of them. */
export function checkElements(elements: unknown, path: string): void {
  const given = Object(elements);
  if (given === elements && (Symbol.iterator in given || Symbol.asyncIterator in given)) return;
  const hint = typeof given.then === "function" ? " (await it first)" : "";
  refuseValue(path, `an array or another iterable of elements${hint}`, elements);
}
