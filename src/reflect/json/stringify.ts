import type { JsonValue } from "../../wire/types.ts";
import { printable } from "../printable.ts";

/** Like `JSON.stringify`, but it keeps the sign of -0 and escapes every character that a terminal would act on. */
export function stringify(json: JsonValue, indent = 0, margin = "\n"): string {
  // With a fraction, since Python reads `-0` as an integer and drops the sign.
  if (Object.is(json, -0)) return "-0.0";
  if (typeof json === "string") return printable(JSON.stringify(json));
  if (typeof json !== "object" || json === null) return String(json);
  const inner = margin + " ".repeat(indent);
  const colon = indent ? ": " : ":";
  const items = Array.isArray(json)
    ? json.map((item) => stringify(item, indent, inner))
    : Object.entries(json).map(([key, item]) => stringify(key) + colon + stringify(item, indent, inner));
  const body = indent && items.length ? `${inner}${items.join(`,${inner}`)}${margin}` : items.join(",");
  return Array.isArray(json) ? `[${body}]` : `{${body}}`;
}
