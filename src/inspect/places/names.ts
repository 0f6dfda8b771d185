// Paths in a directory may not hold a backslash or start like a Windows drive, since they often come from inside files.
// Names on the user's own disk may. There, those characters travel as lone surrogates, which no UTF-8 text can hold.

const SURROGATES = 0xdc00;

/** A name from the disk, in a form that a directory takes. */
export function escapeName(name: string): string {
  return name.replace(/\\|(?<=^[a-z]):/gi, (char) => String.fromCharCode(SURROGATES + char.charCodeAt(0)));
}

/** Undoes `escapeName` throughout a text. */
export function restoreNames(text: string): string {
  return text.replace(/[\udc3a\udc5c]/gu, (char) => String.fromCharCode(char.charCodeAt(0) - SURROGATES));
}

/** Whether a name ends like the file of some other program: `report.html`, but not `train.gz` or `part-0`. */
export function hasTellingEnding(name: string): boolean {
  return /\.(?!(gz|zlib|bin|data?)$)[a-z][a-z\d]*$/i.test(name);
}
