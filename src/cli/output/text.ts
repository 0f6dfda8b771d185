// Text from files, as it may stand in a terminal's columns, in CSV and in a shell.

import { printable } from "../../reflect/printable.ts";

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\uff01-\uff60]/gu;
const WEIGHTLESS = /[\p{Mn}\p{Cf}]/gu;

/** The columns that a text takes on a terminal. */
function widthOf(text: string): number {
  return [...text.replace(WEIGHTLESS, "").replace(WIDE, "  ")].length;
}

/** Indented lines, with each column as wide as its widest cell. */
export function alignColumns(rows: string[][], isRight: readonly boolean[] = []): string[] {
  const widths = (rows[0] ?? []).map((_, at) => rows.reduce((most, row) => Math.max(most, widthOf(row[at])), 0));
  return rows.map((row) => {
    const cells = row.map((text, at) => {
      const padding = " ".repeat(widths[at] - widthOf(text));
      return isRight[at] ? padding + text : text + padding;
    });
    return `  ${cells.join("  ")}`.trimEnd();
  });
}

/** A name as a CSV cell. The apostrophe keeps a spreadsheet from running it as a formula. */
export function csvText(name: string): string {
  const text = printable(name).replace(/^(?=\s*[=+\-@＝＋－＠])/, "'");
  // Some spreadsheets split at semicolons, where a formula could start too.
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""').replace(/;(?=\s*[=+\-@])/g, ";'")}"` : text;
}

/** A word for a command that we suggest, such that pasting it into a shell runs nothing else. */
export function shellWord(text: string): string {
  return /^[\w./:@%+,=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Like `shellWord`, for a path, which must not pass for a flag. */
export function pathWord(path: string): string {
  return shellWord(/^-./s.test(path) ? `./${path}` : path);
}
