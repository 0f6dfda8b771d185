import { checkOptionTypes, limitOption, refuseOption } from "../../options/checks.ts";
import { DEFAULT_MAX_BYTES } from "../../options/limits.ts";
import { checkNames } from "../check-names.ts";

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

function addHeaders(headers: Headers, given: GrpcWebOptions["headers"]): Headers {
  try {
    new Headers(given).forEach((value, name) => {
      headers.set(name, value);
    });
  } catch {
    // The platform's error would show the value, which is often a secret.
    refuseOption("headers", "valid header names with their values", typeof given);
  }
  const taken = CALL_HEADERS.find((name) => headers.has(name));
  return taken ? refuseOption("headers", "none that the call sets itself", taken) : headers;
}

/** Checks the options, and lays them over the client's settings or over the defaults. */
export function settingsOf(options: GrpcWebOptions = {}, base?: Settings): Settings {
  checkOptionTypes(options, { fetch: "function" });
  checkNames(options, ["fetch", "headers", "timeoutMs", "signal", "maxBytes"], "options");
  const { signal } = options;
  if (signal && typeof signal.throwIfAborted !== "function") refuseOption("signal", "an AbortSignal", signal);
  const timeoutMs = limitOption("timeoutMs", options.timeoutMs ?? base?.timeoutMs ?? Infinity);
  if (timeoutMs > MAX_TIMEOUT_MS && timeoutMs < Infinity) {
    refuseOption("timeoutMs", `at most ${MAX_TIMEOUT_MS}, or Infinity`, timeoutMs);
  }
  return {
    fetch: options.fetch ?? base?.fetch,
    headers: addHeaders(new Headers(base?.headers), options.headers),
    timeoutMs,
    signals: [...(base?.signals ?? []), ...(signal ? [signal] : [])],
    maxBytes: limitOption("maxBytes", options.maxBytes ?? base?.maxBytes ?? DEFAULT_MAX_BYTES),
  };
}
