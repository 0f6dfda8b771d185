// All that decides what the page shows is in its address, so that Back, Forward and links work.

/** What follows the `#`. */
export interface Route {
  /** Which of the things that were dropped or chosen. Without it, what is served. */
  choice?: string | undefined;
  path?: string | undefined;
  tab?: string | undefined;
  /** Of logs: charts, runs, images or text. */
  show?: string | undefined;
  /** The first row of the table of records. */
  from?: string | undefined;
  record?: string | undefined;
  tensor?: string | undefined;
}

/** The route in the address bar. */
export function currentRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** The address of a route. */
export function linkTo(route: Route): string {
  return `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value !== undefined))}`;
}

/** The address of another path among the same files. */
export function linkToPath(path: string, rest: Route = {}): string {
  return linkTo({ choice: currentRoute().choice, path, ...rest });
}

/** The address of another view of the same path. */
export function linkHere(rest: Route): string {
  const { choice, path } = currentRoute();
  return linkTo({ choice, path, ...rest });
}
