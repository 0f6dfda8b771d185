// What the command and its page tell each other.

import type { FolderEntry } from "../files/io/directory.ts";
import type { Context } from "../inspect/context.ts";

/** The name of the page's `meta` element that holds its settings, as JSON that is escaped for a URL. */
export const SETTINGS_NAME = "tfwire-settings";

/** What the command line asks of the page. */
export interface PageSettings {
  limits: Omit<Context["limits"], "signal">;
  /** The names at the top of what is served. A saved page has none. */
  served?: string[] | undefined;
}

/** Below the page's address, the first of these leads to a file's bytes, and the second to a `Listing`. */
export const FILES = "files";
export const FOLDERS = "folders";

/** What is in a folder. */
export interface Listing {
  /** Its path with all links resolved, which tells a link that leads back up. */
  realPath: string;
  entries: Pick<FolderEntry, "name" | "kind">[];
}
