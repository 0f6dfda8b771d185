const UNITS = ["B", "kB", "MB", "GB", "TB", "PB"];

export function countText(count: number | bigint): string {
  return count.toLocaleString("en-US");
}

export function plural(count: number, noun: string): string {
  return `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function sizeText(bytes: number): string {
  let [size, unit] = [bytes, 0];
  for (; size >= 999.5 && unit < UNITS.length - 1; unit++) size /= 1000;
  return `${Number(size.toPrecision(3))} ${UNITS[unit]}`;
}

/** Five significant digits, which is as many as a reader takes in. */
export function roughText(value: number): string {
  return String(Number(value.toPrecision(5)));
}

export function shapeText(shape: readonly number[] | undefined): string {
  return shape ? `[${shape.map((size) => (size < 0 ? "?" : size)).join(", ")}]` : "any";
}

/** `queueRunners` as `queue runners`. */
export function words(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

export function oneLine(text: string): string {
  return text
    .split("\n")
    .map((line) => line.trim())
    .join(" ");
}

export function withArticle(noun: string): string {
  return `${/^[aeiou]|^X[A-Z]/i.test(noun) ? "an" : "a"} ${noun}`;
}

/** A word for a command that we suggest, such that pasting it into a shell runs nothing else. */
export function shellWord(text: string): string {
  return /^[\w./:@%+,=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Like `shellWord`, for a path, which must not pass for a flag. */
export function pathWord(path: string): string {
  return shellWord(/^-./s.test(path) ? `./${path}` : path);
}

/** Keeps both ends of a long text, since names in one list tend to differ at either. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = Math.floor((length - 1) / 2);
  return `${text.slice(0, kept)}…${text.slice(-kept)}`.toWellFormed();
}
