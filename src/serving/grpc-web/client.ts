import { refuseValue } from "../../wire/errors.ts";
import { isPlainObject } from "../../wire/kinds.ts";
import { GrpcError } from "../grpc-error.ts";
import { uncapitalized } from "../services.ts";
import { call } from "./call.ts";
import { type GrpcWebOptions, settingsOf } from "./options.ts";

/** As much of a method's definition as a client needs. */
type Method = {
  readonly path: string;
  readonly requestStream: boolean;
  readonly responseStream: boolean;
  readonly requestSerialize: (request: never) => Uint8Array;
  readonly responseDeserialize: (bytes: Uint8Array) => unknown;
};

/** A function for each call of a service, under its name with a capital and with a small first letter. */
export type GrpcWebClient<Service extends Record<string, Method>> = {
  readonly [Name in keyof Service & string as Name | Uncapitalize<Name>]: (
    request: Parameters<Service[Name]["requestSerialize"]>[0],
    options?: GrpcWebOptions,
  ) => Promise<ReturnType<Service[Name]["responseDeserialize"]>>;
};

function baseUrl(url: string | URL): URL {
  const base = URL.canParse(url) ? new URL(url) : undefined;
  if (base && /^https?:$/.test(base.protocol) && !base.username && !base.password) return base;
  // A password or a query must not end up in a log.
  const shown = `${url}`.split("?")[0].replace(/[^/]*@/, "...@");
  return refuseValue("url", 'a whole URL with no user or password, such as "https://host:8080"', shown);
}

function decodeResponse(method: Method, bytes: Uint8Array): unknown {
  try {
    return method.responseDeserialize(bytes);
  } catch (cause) {
    throw new GrpcError("INTERNAL", `the response is damaged: ${(cause as Error).message}`, { cause });
  }
}

/**
 * Makes a service's calls over `fetch`, to a gRPC-Web proxy at `url`. A call takes a request, or just some of its
 * fields as `create` does, and resolves to the response. One that fails throws `GrpcError`.
 */
export function grpcWebClient<Service extends Record<string, Method>>(
  service: Service,
  url: string | URL,
  options?: GrpcWebOptions,
): GrpcWebClient<Service> {
  if (!isPlainObject(service)) refuseValue("service", "a service, such as PredictionService", service);
  const base = baseUrl(url);
  const settings = settingsOf(options);
  const entries = Object.entries<Method>(service).flatMap(([name, method]) => {
    if (typeof method?.path !== "string" || method.requestStream || method.responseStream) {
      refuseValue(`service.${name}`, "a call with one request and one response", method);
    }
    const target = new URL(base);
    target.pathname = base.pathname.replace(/\/$/, "") + method.path;
    const send = async (request: never, own?: GrpcWebOptions): Promise<unknown> => {
      if (request === undefined) refuseValue("request", "a message", request);
      return decodeResponse(method, await call(target, method.requestSerialize(request), settingsOf(own, settings)));
    };
    return [name, uncapitalized(name)].map((key) => [key, send]);
  });
  return Object.fromEntries(entries);
}
