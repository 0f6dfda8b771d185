import type { Enum } from "../wire/types.ts";

/** The first name that an enum lists for a number, or undefined if it lists none. */
export function enumName<E extends Enum>(values: E, number: number): (keyof E & string) | undefined {
  for (const name in values) if (values[name] === number) return name;
  return undefined;
}

/** The number that an enum lists for a name, or undefined if it lists none. */
export function enumNumber(values: Enum, name: string): number | undefined {
  return Object.hasOwn(values, name) ? values[name] : undefined;
}

/** What an error says was expected. The first name is skipped, as it usually stands for no value. */
export function describeEnum(values: Enum): string {
  const names = Object.keys(values);
  return `a name from the enum, such as ${names[1] ?? names[0]}`;
}
