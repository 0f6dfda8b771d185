import { printable } from "../../reflect/printable.ts";

/** A name as a CSV cell. The apostrophe keeps a spreadsheet from running it as a formula. */
export function csvText(name: string): string {
  const text = printable(name).replace(/^(?=\s*[=+\-@＝＋－＠])/, "'");
  // Some spreadsheets split at semicolons, where a formula could start too.
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""').replace(/;(?=\s*[=+\-@])/g, ";'")}"` : text;
}
