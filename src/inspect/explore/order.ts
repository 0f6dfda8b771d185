const NUMBER = /(\d+(?:\.\d+)?)/;

const { compare } = /* @__PURE__ */ new Intl.Collator("en");

/** Orders names as a person would, by the numbers in them: `run-9` before `run-10`, and `lr-0.03` before `lr-0.1`. */
export function compareNames(a: string, b: string): number {
  const [first, second] = [a.split(NUMBER), b.split(NUMBER)];
  for (let at = 0; at < Math.min(first.length, second.length); at++) {
    const order = at % 2 === 1 ? Number(first[at]) - Number(second[at]) : compare(first[at], second[at]);
    if (order) return order;
  }
  return first.length - second.length;
}
