import { GrpcError } from "../grpc-error.ts";
import { type Frame, messageFrame, readFrames } from "./frames.ts";
import type { Settings } from "./options.ts";
import { checkHttp, checkStatus, parseTrailers } from "./status.ts";

/** `grpc-timeout` has room for eight digits. */
function timeoutHeader(timeoutMs: number): string {
  const whole = Math.ceil(timeoutMs);
  return whole < 1e8 ? `${whole}m` : `${Math.ceil(whole / 1000)}S`;
}

/** Node's `fetch` gives up on a server that is silent for 300 s, whatever the deadline is. So does Bun's. */
function isFetchTimeout(error: unknown): boolean {
  const { name, cause } = Object(error) as { name?: string; cause?: { code?: string } };
  return name === "TimeoutError" || /^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(cause?.code ?? "");
}

/** Waits for the network, any fault of which is `UNAVAILABLE` in gRPC. */
async function overNetwork<T>(what: string, wait: () => Promise<T>): Promise<T> {
  try {
    return await wait();
  } catch (cause) {
    if (!isFetchTimeout(cause)) throw new GrpcError("UNAVAILABLE", what, { cause });
    const reason = `${what}: fetch stopped waiting at a time limit of its own, 300 s in Node (option fetch)`;
    throw new GrpcError("DEADLINE_EXCEEDED", reason, { cause });
  }
}

/** The one message of an answer. Its status is in the trailers, or else it was in the headers. */
async function soleMessage(frames: AsyncIterable<Frame>, hadStatus: boolean): Promise<Uint8Array> {
  let message: Uint8Array | undefined;
  let hasEnded = false;
  let hasStatus = hadStatus;
  for await (const { isTrailers, bytes } of frames) {
    if (hasEnded) throw new GrpcError("INTERNAL", "the answer goes on after its trailers");
    hasEnded = isTrailers;
    if (isTrailers) hasStatus = checkStatus(parseTrailers(bytes)) || hasStatus;
    else if (message) throw new GrpcError("UNIMPLEMENTED", "expected one response, found more");
    else message = bytes;
  }
  if (!hasStatus) {
    const hint = message ? "" : "; a page sees one in the headers only if CORS exposes grpc-status";
    throw new GrpcError("UNKNOWN", `the answer ends without a gRPC status${hint}`);
  }
  if (!message) throw new GrpcError("UNIMPLEMENTED", "expected one response, found none");
  return message;
}

async function exchange(url: URL, request: Uint8Array, settings: Settings, signal: AbortSignal): Promise<Uint8Array> {
  const headers = new Headers(settings.headers);
  headers.set("content-type", "application/grpc-web+proto");
  headers.set("x-grpc-web", "1");
  if (settings.timeoutMs < Infinity) headers.set("grpc-timeout", timeoutHeader(settings.timeoutMs));
  const send = settings.fetch ?? fetch;
  // A redirect would turn the POST into a GET, or take the headers to another host.
  const init: RequestInit = { method: "POST", headers, body: messageFrame(request), redirect: "manual", signal };
  const response = await overNetwork(`no answer from ${url.origin}`, () => send(url.href, init));

  const reader = response.body?.getReader();
  const letGo = (): void => void reader?.cancel().catch(() => {});
  signal.addEventListener("abort", letGo);
  try {
    signal.throwIfAborted();
    const metadata = new Map<string, string>();
    response.headers.forEach((value, name) => {
      metadata.set(name, value);
    });
    const hasStatus = checkStatus(metadata);
    checkHttp(response, metadata);
    const read = () =>
      overNetwork(`the answer from ${url.origin} broke off`, async () => (await reader?.read())?.value);
    return await soleMessage(readFrames(read, settings.maxBytes), hasStatus);
  } finally {
    letGo();
  }
}

/** Sends one encoded request, and resolves to the encoded response. */
export async function call(url: URL, request: Uint8Array, settings: Settings): Promise<Uint8Array> {
  const { signals, timeoutMs } = settings;
  const tooLate = () => new GrpcError("DEADLINE_EXCEEDED", `no answer within ${timeoutMs} ms (option timeoutMs)`);
  for (const signal of signals) signal.throwIfAborted();
  if (timeoutMs === 0) throw tooLate();

  const controller = new AbortController();
  // Racing this ends the call even if a `fetch` of the caller's takes no notice of the signal.
  const stopped = new Promise<never>((_, reject) => {
    controller.signal.addEventListener("abort", () => reject(controller.signal.reason));
  });
  const stop = (): void => controller.abort(signals.find(({ aborted }) => aborted)?.reason);
  for (const signal of signals) signal.addEventListener("abort", stop);
  const timer = timeoutMs < Infinity ? setTimeout(() => controller.abort(tooLate()), timeoutMs) : undefined;
  try {
    return await Promise.race([stopped, exchange(url, request, settings, controller.signal)]);
  } finally {
    clearTimeout(timer);
    for (const signal of signals) signal.removeEventListener("abort", stop);
  }
}
