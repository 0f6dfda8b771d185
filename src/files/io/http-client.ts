import { checkOptionTypes, integerOption, limitOption, refuseOption } from "../../options/checks.ts";
import { FileError } from "../file-error.ts";
import { type AbortOptions, abortable } from "./abort.ts";
import { discard, httpError } from "./http-status.ts";
import { hideSecrets } from "./secrets.ts";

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

const FIRST_DELAY_MS = 100;
/** A longer timeout overflows, and fires at once. */
const LONGEST_TIMER_MS = 0x7fffffff;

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

async function wait(ms: number, signal: AbortSignal | undefined): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const passed = new Promise((resolve) => {
    timer = setTimeout(resolve, Math.min(ms, LONGEST_TIMER_MS));
  });
  await abortable(passed, signal).finally(() => clearTimeout(timer));
}

/** The platform's error would quote the header, which may be a credential. */
function headersOf(given: HeadersInit | undefined): Headers {
  try {
    return new Headers(given);
  } catch {
    return refuseOption("headers", "valid header names with their values", typeof given);
  }
}

/** `fetch` refuses a URL with a user and password, so they go in a header (RFC 7617). */
function basicAuthorization({ username, password }: URL): string {
  const pair = `${username}:${password}`;
  return `Basic ${btoa(pair.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))))}`;
}

/** The checked settings of one directory's requests. */
export class HttpClient {
  readonly retries: number;
  readonly maxRetryDelayMs: number;
  readonly #options: RequestOptions;
  readonly #authorization: string | undefined;

  constructor(base: URL, options: RequestOptions) {
    checkOptionTypes(options, { fetch: "function" });
    this.retries = integerOption("retries", options.retries ?? 4, 0);
    this.maxRetryDelayMs = limitOption("maxRetryDelayMs", options.maxRetryDelayMs ?? 60_000);
    this.#options = options;
    this.#authorization = base.username || base.password ? basicAuthorization(base) : undefined;
    if (headersOf(options.headers).has("authorization") && this.#authorization) {
      refuseOption("headers", "no Authorization beside a URL with a user and password", "both");
    }
  }

  /** Sends one request. The headers are read anew, so that their owner can renew a token. */
  send(url: URL, method: string, range: string | undefined, signal: AbortSignal | undefined): Promise<Response> {
    const send = this.#options.fetch ?? fetch;
    const headers = headersOf(this.#options.headers);
    if (this.#authorization) headers.set("authorization", this.#authorization);
    if (range) headers.set("range", `bytes=${range}`);
    const target = Object.assign(new URL(url), { username: "", password: "", hash: "" });
    return send(target.href, { method, headers, signal: signal ?? null });
  }
}

/** What errors call a URL. */
export function urlName({ protocol, host, pathname }: URL): string {
  return `${protocol}//${host}${pathname}`;
}

/** The requests for one piece of work on one URL, which share a number of retries. */
export class Attempts {
  readonly #client: HttpClient;
  readonly #url: URL;
  readonly #signal: AbortSignal | undefined;
  #failures = 0;

  constructor(client: HttpClient, url: URL, options: AbortOptions | undefined) {
    this.#client = client;
    this.#url = url;
    this.#signal = options?.signal;
  }

  /** Resolves to the first answer that another try would not change. */
  async request(range: string | undefined, method = "GET"): Promise<Response> {
    for (;;) {
      let response: Response;
      try {
        response = await abortable(this.#client.send(this.#url, method, range, this.#signal), this.#signal);
      } catch (error) {
        await this.recover(error);
        continue;
      }
      if (!mayPass(response.status)) return response;
      const askedMs = askedDelayMs(response);
      if (askedMs > this.#client.maxRetryDelayMs) {
        const hint = `, and a Retry-After of ${Math.ceil(askedMs / 1000)} s (option maxRetryDelayMs)`;
        throw httpError(response, urlName(this.#url), hint);
      }
      if (this.#failures >= this.#client.retries) throw httpError(response, urlName(this.#url));
      discard(response);
      await this.#backOff(askedMs);
    }
  }

  /** Waits after a failure of the network, or throws it as a `FileError` when no retry is left. */
  async recover(error: unknown): Promise<void> {
    this.#signal?.throwIfAborted();
    if (this.#failures < this.#client.retries) return this.#backOff(0);
    const { search, password } = this.#url;
    const { message = String(error), cause } = Object(error) as { message?: string; cause?: Error };
    const told = hideSecrets([message, cause?.message].filter(Boolean).join(": "));
    const reason = `the request failed: ${search ? told.replaceAll(search.slice(1), "") : told}`;
    // Runtimes put the URL in various members of their errors, and a log prints those of the cause too.
    throw new FileError("IO", reason, { file: urlName(this.#url) }, search || password ? undefined : error);
  }

  /** Gives back all retries, once the work has moved on. */
  renew(): void {
    this.#failures = 0;
  }

  /** The delay doubles, and chance keeps requests that failed together from coming back together. */
  #backOff(leastMs: number): Promise<void> {
    const delayMs = FIRST_DELAY_MS * 2 ** this.#failures++ * (1 + Math.random() / 2);
    return wait(Math.max(leastMs, Math.min(delayMs, this.#client.maxRetryDelayMs)), this.#signal);
  }
}
