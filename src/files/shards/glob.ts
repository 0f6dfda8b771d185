import { mismatch } from "../../wire/errors.ts";
import { FileError } from "../file-error.ts";

/** Whether a pattern holds `*`, `?` or a class such as `[0-3]`. */
export function hasWildcard(pattern: string): boolean {
  return /[*?]|\[[^/]+\]/.test(pattern);
}

function sourceOf(token: string): string {
  if (token[0] === "*") return ".*";
  if (token === "?") return ".";
  return token.length === 1 ? `\\${token}` : token.replace(/^\[!/, "[^");
}

/** Matches one name as `tf.io.gfile.glob` does, except that a hidden name has to be asked for. */
export function globOf(pattern: string): RegExp {
  const source = pattern.replace(/\*+|\?|\[[^\]]+\]|[$()+.[\]^{|}]/g, sourceOf);
  try {
    return new RegExp(`^${pattern[0] === "." ? "" : "(?!\\.)"}${source}$`, "su");
  } catch (error) {
    throw new FileError("BAD_PATH", mismatch("a pattern whose ranges ascend, such as [0-3]", pattern), {}, error);
  }
}
