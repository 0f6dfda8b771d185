import { callback, httpHeaders, integer, limit, refuseOption } from "../../../options/options.ts";
import { FileError, hideSecrets } from "../../file-error.ts";
import { type AbortOptions, abortable, childSignal } from "../abort.ts";
import { Limiter, Retries } from "../concurrency.ts";
import { discard, httpError } from "./response.ts";

/** How requests are sent. */
export interface RequestOptions {
  /** Sent with every request. */
  headers?: HeadersInit;
  /** In place of the global `fetch`. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** How often to try again after a busy or failing server or a cut connection. Default 4. */
  retries?: number;
  /** The longest wait before trying again. A server whose `Retry-After` asks for more has failed. Default 60,000. */
  maxRetryDelayMs?: number;
}

export const REQUEST_OPTIONS = {
  headers: httpHeaders,
  fetch: /* @__PURE__ */ callback<RequestOptions["fetch"]>(),
  retries: /* @__PURE__ */ integer(0),
  maxRetryDelayMs: limit,
};

const FIRST_DELAY_MS = 100;

/** As in the Fetch standard. */
const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 20;

/** A timeout, too many requests, or a server's failure, unless it says that it cannot ever do this. */
function mayPass(status: number): boolean {
  return status === 408 || status === 429 || (status >= 500 && status !== 501 && status !== 505);
}

/** `Retry-After` holds seconds, or a date by the server's clock (RFC 9110, 10.2.3). */
function askedDelayMs({ headers }: Response): number {
  const asked = headers.get("retry-after") ?? "";
  if (/^[\d.]+$/.test(asked)) return 1000 * Number(asked) || 0;
  return Date.parse(asked) - (Date.parse(headers.get("date") ?? "") || Date.now()) || 0;
}

/** `fetch` refuses a URL with a user and password, so they go in a header (RFC 7617). */
function basicAuthorization({ username, password }: URL): string {
  const pair = `${username}:${password}`;
  return `Basic ${btoa(pair.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))))}`;
}

/** What errors call a URL. */
export function urlName({ protocol, host, pathname }: URL): string {
  return `${protocol}//${host}${pathname}`;
}

/** A redirect that is not followed. Another try would meet it again. */
class RedirectError extends FileError {
  constructor(found: string, url: URL) {
    super("IO", `expected a file, found ${found}`, { file: urlName(url) });
  }
}

/** The settings of one directory's requests. */
export class HttpClient {
  readonly retries: number;
  readonly maxRetryDelayMs: number;
  readonly limiter = new Limiter();
  readonly #settings: RequestOptions;
  readonly #authorization: string | undefined;

  constructor(base: URL, settings: RequestOptions) {
    this.retries = settings.retries ?? 4;
    this.maxRetryDelayMs = settings.maxRetryDelayMs ?? 60_000;
    this.#settings = settings;
    this.#authorization = base.username || base.password ? basicAuthorization(base) : undefined;
    if (this.#authorization && new Headers(settings.headers).has("authorization")) {
      refuseOption("headers", "no Authorization beside a URL with a user and password", "both");
    }
  }

  /**
   * Sends one request. `fetch` would take all of the caller's headers but `Authorization` along a redirect to another
   * origin. So a request that has any follows its redirects here, and goes on without them once it leaves the origin.
   */
  async send(url: URL, method: string, range: string | undefined, signal: AbortSignal): Promise<Response> {
    const send = this.#settings.fetch ?? fetch;
    // They are read anew, so that their owner can renew a token.
    const own = httpHeaders(this.#settings.headers ?? {}, "headers");
    if (this.#authorization) own.set("authorization", this.#authorization);
    let target = url;
    for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const isPrivate = target.origin === url.origin && [...own].length > 0;
      const headers = new Headers(isPrivate ? own : {});
      if (range) {
        headers.set("range", `bytes=${range}`);
        // The Fetch standard adds this to a range, and Bun does not.
        headers.set("accept-encoding", "identity");
      }
      const { href } = Object.assign(new URL(target), { username: "", password: "", hash: "" });
      const response = await send(href, { method, headers, signal, redirect: isPrivate ? "manual" : "follow" });
      if (response.type === "opaqueredirect") {
        throw new RedirectError(
          "a redirect whose target this runtime hides, so the headers cannot safely follow it",
          url,
        );
      }
      const location = isPrivate && REDIRECTS.includes(response.status) && response.headers.get("location");
      if (!location) return response;
      discard(response);
      target = new URL(location, target);
      if (!/^https?:$/.test(target.protocol)) throw new RedirectError("a redirect that leaves HTTP", url);
    }
    throw new RedirectError(`more than ${MOST_REDIRECTS} redirects`, url);
  }
}

/** The requests for one piece of work on one URL, which share a number of retries. */
export class Requests {
  readonly retries: Retries;
  readonly #client: HttpClient;
  readonly #url: URL;
  readonly #signal: AbortSignal | undefined;

  constructor(client: HttpClient, url: URL, { signal }: AbortOptions = {}) {
    this.retries = new Retries({
      count: client.retries,
      firstMs: FIRST_DELAY_MS,
      longestMs: client.maxRetryDelayMs,
      signal,
    });
    this.#client = client;
    this.#url = url;
    this.#signal = signal;
  }

  /** Resolves to the first answer that another try would not change. */
  async send(range: string | undefined, method = "GET"): Promise<Response> {
    for (;;) {
      const response = await this.#sendOnce(range, method).catch((error) => this.recover(error));
      if (!response) continue;
      if (!mayPass(response.status)) return response;
      const askedMs = askedDelayMs(response);
      if (askedMs > this.#client.maxRetryDelayMs) {
        const hint = `, and a Retry-After of ${Math.ceil(askedMs / 1000)} s`;
        throw httpError(response, urlName(this.#url), hint, "maxRetryDelayMs");
      }
      const error = httpError(response, urlName(this.#url));
      if (!(await this.retries.next(askedMs))) throw error;
    }
  }

  /** Waits after a failure of the network, or throws it as a `FileError` when no retry is left. */
  async recover(error: unknown): Promise<void> {
    if (error instanceof RedirectError) throw error;
    if (await this.retries.next()) return;
    const { search, password } = this.#url;
    const { message = String(error), cause } = Object(error) as { message?: string; cause?: Error };
    const told = hideSecrets([message, cause?.message].filter(Boolean).join(": "));
    const reason = `the request failed: ${search ? told.replaceAll(search.slice(1), "") : told}`;
    // Runtimes put the URL in various members of their errors, and a log prints those of the cause too.
    throw new FileError("IO", reason, { file: urlName(this.#url) }, search || password ? undefined : error);
  }

  /** `fetch` leaves a listener on its signal, so it gets one of its own. A body is stopped by cancelling it. */
  #sendOnce(range: string | undefined, method: string): Promise<Response> {
    const { signal, release } = childSignal(this.#signal);
    return abortable(this.#client.send(this.#url, method, range, signal), signal).finally(release);
  }
}
