// The messages between the page and a worker, which does all reading so that the page never freezes.

import type { InspectProgress } from "../../inspect/context.ts";
import type { Explorer } from "../../inspect/explore/explorer.ts";
import type { PageSettings } from "../protocol.ts";

/** Where the files are: at the page's own server, or in the browser's hands by their paths. */
export type Origin = { url: string } | { files: Map<string, File> };

/** The first message that a worker gets. */
export interface Opening {
  origin: Origin;
  path: string;
  limits: PageSettings["limits"];
}

/** A call of one of the explorer's methods. The same `id` without a method gives it up. */
export interface Call {
  id: number;
  method?: keyof Explorer;
  request?: unknown;
}

/** Any number of reports of progress, and then a result or an error. */
export type Answer = { id: number } & ({ progress: InspectProgress } | { result: unknown } | { error: string });
