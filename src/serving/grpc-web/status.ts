// How a call's outcome is told: gRPC's PROTOCOL-HTTP2.md, PROTOCOL-WEB.md and http-grpc-status-mapping.md.

import { Code } from "../../messages/errors/error-codes.ts";
import { show } from "../../wire/errors.ts";
import { GrpcError, type GrpcErrorCode } from "../grpc-error.ts";

const CODES_BY_HTTP_STATUS: Record<number, GrpcErrorCode> = {
  400: "INTERNAL",
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "UNIMPLEMENTED",
  429: "UNAVAILABLE",
  502: "UNAVAILABLE",
  503: "UNAVAILABLE",
  504: "UNAVAILABLE",
};

/** A broken escape stays as it is, since the message must not be lost. */
function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.slice(1).split("%"), (hex) => Number.parseInt(hex, 16))),
  );
}

/** Reads a frame of trailers, which holds lines as HTTP/1 headers have them. */
export function parseTrailers(bytes: Uint8Array): Map<string, string> {
  const trailers = new Map<string, string>();
  for (const line of new TextDecoder().decode(bytes).split("\n")) {
    const colon = line.indexOf(":");
    if (colon < 0) continue;
    const [name, value] = [line.slice(0, colon).trim().toLowerCase(), line.slice(colon + 1).trim()];
    trailers.set(name, trailers.has(name) ? `${trailers.get(name)}, ${value}` : value);
  }
  return trailers;
}

/** Throws the error that these headers or trailers report. Otherwise returns whether they have a status at all. */
export function checkStatus(metadata: Map<string, string>): boolean {
  const status = metadata.get("grpc-status");
  if (status === undefined || status === "0") return status === "0";
  const message = percentDecoded(metadata.get("grpc-message") ?? "");
  const [code] =
    Object.entries(Code).find(([, number]) => `${number}` === status && number <= Code.UNAUTHENTICATED) ?? [];
  if (code) throw new GrpcError(code as GrpcErrorCode, message, { metadata });
  throw new GrpcError("UNKNOWN", `the status ${show(status)} is not one of gRPC's${message && `: ${message}`}`, {
    metadata,
  });
}

/** Refuses an answer that is not gRPC-Web, such as a proxy's error page. */
export function checkHttp({ status, type }: Response, metadata: Map<string, string>): void {
  if (type === "opaqueredirect" || (status >= 300 && status < 400)) {
    throw new GrpcError("UNKNOWN", "the server answered with a redirect, which a call does not follow", { metadata });
  }
  if (status !== 200) {
    const reason = `the server answered with HTTP ${status} and no gRPC error`;
    throw new GrpcError(CODES_BY_HTTP_STATUS[status] ?? "UNKNOWN", reason, { metadata });
  }
  const contentType = metadata.get("content-type") ?? "";
  if (!/^application\/grpc-web(\+proto)?\s*(;|$)/i.test(contentType)) {
    const reason = `expected an answer in application/grpc-web, found ${show(contentType)}; is this a gRPC-Web proxy?`;
    throw new GrpcError("UNKNOWN", reason, { metadata });
  }
}
