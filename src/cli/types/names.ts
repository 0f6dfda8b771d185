// The names under which a module exports the types of a schema.

/** JavaScript's and TypeScript's own words, and what their compilers need at the top of a module. */
const RESERVED = new Set(
  `abstract any arguments as async await bigint boolean break case catch class const continue debugger declare default
  delete do else enum eval export extends false finally for function if implements import in infer instanceof interface
  intrinsic keyof let never new null number object package private protected public readonly return static string super
  switch symbol this throw true try type typeof undefined unique unknown var void while with yield
  globalThis NaN Infinity Object exports module require __esModule __proto__`.split(/\s+/),
);

function identifier(name: string): string {
  const word = name.replace(/\W/g, "_").replace(/^(\d|$)/, "_$1");
  return RESERVED.has(word) ? `${word}_` : word;
}

function withoutPackage(fullName: string, packages: ReadonlySet<string>): string {
  const parts = fullName.split(".");
  const count = parts.findLastIndex((_, index) => packages.has(parts.slice(0, index).join(".")));
  return parts.slice(Math.max(count, 0)).join(".");
}

/** By full name: `Parent_Child`, with the package before it where two would clash, and a number after if they still do. */
export function exportNames(fullNames: readonly string[], packages: ReadonlySet<string>): Map<string, string> {
  const shortNames = fullNames.map((fullName) => identifier(withoutPackage(fullName, packages)));
  const counts = new Map<string, number>();
  for (const name of shortNames) counts.set(name, (counts.get(name) ?? 0) + 1);
  const taken = new Set(shortNames.filter((name) => counts.get(name) === 1));
  return new Map(
    fullNames.map((fullName, index) => {
      if (counts.get(shortNames[index]) === 1) return [fullName, shortNames[index]];
      const long = identifier(fullName);
      let name = long;
      for (let number = 2; taken.has(name); number++) name = `${long}_${number}`;
      taken.add(name);
      return [fullName, name];
    }),
  );
}
