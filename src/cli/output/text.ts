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

/** An apostrophe keeps a spreadsheet from running a text as a formula. Some start a new cell at a semicolon. */
export function withoutFormula(text: string): string {
  return text.replace(/(^|;)(?=\s*[=+\-@＝＋－＠])/g, "$1'");
}

export function csvCell(text: string): string {
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A name as a CSV cell. */
export function csvText(name: string): string {
  return csvCell(withoutFormula(printable(name)));
}

/** A word for a command that we suggest, such that pasting it into a shell runs nothing else. */
export function shellWord(text: string): string {
  return /^[\w./:@%+,=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Like `shellWord`, for a path, which must not pass for a flag. */
export function pathWord(path: string): string {
  return shellWord(/^-./s.test(path) ? `./${path}` : path);
}
