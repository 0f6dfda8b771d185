import { DEFAULT_MAX_BYTES } from "../../options/limits.ts";
import { abortSignal, callback, httpHeaders, limit, parseOptions, refuseOption } from "../../options/options.ts";

/** The options of `grpcWebClient` and of each of its calls. A call's own take the place of the client's. */
export interface GrpcWebOptions {
  /** Sends the request. By default, the global `fetch`. */
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
  /** gRPC's metadata, such as `authorization`. A call's are added to the client's. */
  headers?: RequestInit["headers"] | undefined;
  /** How long a call may take before it fails with `DEADLINE_EXCEEDED`. The server is told. By default, no limit. */
  timeoutMs?: number | undefined;
  /** Stops a call, which then throws the signal's reason. The client's signal and the call's both count. */
  signal?: AbortSignal | undefined;
  /** The most bytes for a response. Default 1 GiB. */
  maxBytes?: number | undefined;
}

export interface Settings {
  fetch: GrpcWebOptions["fetch"];
  headers: Headers;
  timeoutMs: number;
  signals: AbortSignal[];
  maxBytes: number;
}

/** A timer that is set for longer fires at once. */
const MAX_TIMEOUT_MS = 0x7fffffff;
const CALL_HEADERS = ["content-type", "grpc-timeout"];

const GRPC_OPTIONS = {
  fetch: /* @__PURE__ */ callback<GrpcWebOptions["fetch"]>(),
  headers: httpHeaders,
  timeoutMs: limit,
  signal: abortSignal,
  maxBytes: limit,
};

/** Checks the options, and lays them over the client's settings or over the defaults. */
export function settingsOf(options?: GrpcWebOptions, base?: Settings): Settings {
  const { signal, ...given } = parseOptions(options, GRPC_OPTIONS);
  const { fetch, timeoutMs = Infinity, maxBytes = DEFAULT_MAX_BYTES } = { ...base, ...given };
  if (timeoutMs > MAX_TIMEOUT_MS && timeoutMs < Infinity) {
    refuseOption("timeoutMs", `at most ${MAX_TIMEOUT_MS}, or Infinity`, timeoutMs);
  }
  const headers = new Headers(base?.headers);
  for (const [name, value] of given.headers ?? []) {
    if (CALL_HEADERS.includes(name)) refuseOption("headers", "none that the call sets itself", name);
    headers.set(name, value);
  }
  return { fetch, headers, timeoutMs, signals: [...(base?.signals ?? []), ...(signal ? [signal] : [])], maxBytes };
}
