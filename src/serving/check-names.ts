import { refuseValue } from "../wire/errors.ts";

/** Refuses other properties. Other clients call the same things `deadline` or `signatureName`, which must not go unheard. */
export function checkNames(given: object, names: readonly string[], path: string): void {
  const stranger = Object.keys(given).find((name) => !names.includes(name));
  if (stranger !== undefined) refuseValue(path, `only ${names.join(", ")}`, stranger);
}
