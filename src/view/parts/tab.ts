import type { Overview } from "../../inspect/explore/overview.ts";
import type { Route } from "../route.ts";
import type { Ask } from "../worker/connection.ts";

/** The path that is open, as its tabs see it. */
export interface Opened {
  overview: Overview;
  ask: Ask;
  /** Starts another worker for this path, which the signal ends. */
  connect(signal: AbortSignal): Ask;
  /** Its files may grow. */
  isServed: boolean;
  /** It aborts when the user leaves the path. */
  signal: AbortSignal;
}

/** One view of a path. It is kept while the path is open, and with it what the user has set. */
export interface Tab {
  element: HTMLElement;
  /** Called for each route that leads to it. */
  show?(route: Route): void;
}
