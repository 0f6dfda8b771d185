import { childNames, type Directory } from "./directory.ts";
import { openUrl, type RequestOptions } from "./http-file.ts";
import { joinPath } from "./paths.ts";

export interface HttpDirectoryOptions extends RequestOptions {
  /** The paths of all files. HTTP cannot list a folder, and most snapshots need that. */
  files?: readonly string[];
}

/** A read-only directory at a URL, read with Range requests. The URL's query, such as a signature, goes with each. */
export function httpDirectory(url: string | URL, options: HttpDirectoryOptions = {}): Directory {
  const base = new URL(url);
  const files = options.files && new Set(options.files.map((path) => joinPath(path)));
  return {
    async open(path, opening) {
      const inside = joinPath(path);
      if (files && !files.has(inside)) return undefined;
      const target = new URL(base);
      target.pathname = [base.pathname.replace(/\/$/, ""), ...inside.split("/").map(encodeURIComponent)].join("/");
      return openUrl(target, options, opening);
    },
    ...(files && { list: async (path) => childNames(files, joinPath(path)) }),
  };
}
