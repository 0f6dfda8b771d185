import { Code } from "../messages/errors/error-codes.ts";
import { printable } from "../reflect/printable.ts";
import { OwnError } from "../wire/errors.ts";

/** The name of a gRPC status other than `OK`. TensorFlow's `Code` has the same names and numbers. */
export type GrpcErrorCode = Exclude<keyof typeof Code, "OK" | `DO_NOT_USE_${string}`>;

/** A call that failed, at the server or on the way. */
export class GrpcError extends OwnError {
  /** @internal */
  static override readonly tfwireClass = "GrpcError";
  /** The status by name, such as `NOT_FOUND`. */
  declare readonly code: GrpcErrorCode;
  /** The status by number, such as 5. */
  declare readonly status: number;
  /** The server's message as it came, or what went wrong on the way. */
  declare readonly reason: string;
  /** The headers or trailers that came with the server's status, by their names in lower case. */
  declare readonly metadata: Map<string, string>;

  constructor(code: GrpcErrorCode, reason: string, more: { metadata?: Map<string, string>; cause?: unknown } = {}) {
    // A log prints the message, so a server's control characters must not be in it.
    super(reason ? `${code}: ${printable(reason)}` : code, more.cause === undefined ? {} : { cause: more.cause });
    Object.assign(this, { code, status: Code[code], reason, metadata: more.metadata ?? new Map() });
  }
}
