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
