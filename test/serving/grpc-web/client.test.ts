import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "uvu";
import { GrpcError, grpcWebClient, ModelService } from "../../../src/serving/index.ts";
import { hex, join, toHex } from "../../support/bytes.ts";

const URL = "https://serving.test";
const REQUEST = { modelSpec: { name: "m" } };
const RESPONSE = { modelVersionStatus: [{ version: 7n, state: 30, status: undefined }] };
const MESSAGE = hex("00000000060a040807101e");

function trailers(text) {
  const bytes = new TextEncoder().encode(text);
  return join(Uint8Array.of(0x80, 0, 0, bytes.length >> 8, bytes.length), bytes);
}
const OK = trailers("grpc-status: 0\r\n");

/** A response with these chunks. One that is `open` never ends. */
function answer(chunks, { status = 200, headers = {}, open = false, cancel = () => {} } = {}) {
  const start = (controller) => {
    for (const chunk of chunks) controller.enqueue(chunk);
    if (!open) controller.close();
  };
  const all = { "content-type": "application/grpc-web+proto", ...headers };
  return new Response(new ReadableStream({ start, cancel }), { status, headers: all });
}

const callWith = (fetch, options = {}) => grpcWebClient(ModelService, URL, { fetch }).GetModelStatus(REQUEST, options);
const answered = (chunks, more = {}) => callWith(async () => answer(chunks, more));

async function sent(url, clientOptions = {}, callOptions = {}) {
  const requests = [];
  const fetch = async (url, init) => requests.push(new Request(url, init)) && answer([MESSAGE, OK]);
  await grpcWebClient(ModelService, url, { fetch, ...clientOptions }).getModelStatus(REQUEST, callOptions);
  assert.equal(requests.length, 1);
  return requests[0];
}

test("a call posts one frame below the URL's path, with the client's headers and its own", async () => {
  const request = await sent(`${URL}/api/?key=1`, { headers: { a: "1", b: "1" } }, { headers: [["B", "2"]] });
  assert.equal(request.url, `${URL}/api/tensorflow.serving.ModelService/GetModelStatus?key=1`);
  assert.deepEqual([request.method, request.redirect], ["POST", "manual"]);
  assert.deepEqual(Object.fromEntries(request.headers), {
    a: "1",
    b: "2",
    "content-type": "application/grpc-web+proto",
    "x-grpc-web": "1",
  });
  assert.equal(toHex(new Uint8Array(await request.arrayBuffer())), "00000000050a030a016d");
});

test("the server is told the timeout, in at most eight digits", async () => {
  for (const [timeoutMs, header] of [
    [undefined, "60000m"],
    [90000.5, "90001m"],
    [1e8, "100000S"],
    [Infinity, null],
  ]) {
    assert.equal((await sent(URL, { timeoutMs: 60_000 }, { timeoutMs })).headers.get("grpc-timeout"), header);
  }
});

test("an answer is read wherever its chunks are cut", async () => {
  const body = join(MESSAGE, OK);
  for (let at = 0; at <= body.length; at++) {
    assert.deepEqual(await answered([body.slice(0, at), body.slice(at)]), RESPONSE);
  }
  assert.deepEqual(await answered(Array.from(body, (byte) => Uint8Array.of(byte))), RESPONSE);
});

test("an empty message, trailers in other spellings and a status in the headers all pass", async () => {
  assert.deepEqual(await answered([hex("0000000000"), OK]), { modelVersionStatus: [] });
  assert.deepEqual(await answered([MESSAGE, trailers("Grpc-Message:\r\nGrpc-Status:0")]), RESPONSE);
  assert.deepEqual(await answered([MESSAGE], { headers: { "grpc-status": "0" } }), RESPONSE);
  assert.deepEqual(
    await answered([MESSAGE, OK], { headers: { "content-type": "Application/gRPC-Web; x=y" } }),
    RESPONSE,
  );
});

test("an answer that is cut anywhere is an error", async () => {
  const body = join(MESSAGE, OK);
  for (let at = 0; at < body.length; at++) {
    await assert.rejects(answered([body.slice(0, at)]), {
      code: at === 0 || at === MESSAGE.length ? "UNKNOWN" : "INTERNAL",
    });
  }
});

test("an error has the server's status, message and metadata, from trailers or from headers", async () => {
  const fields = { "grpc-status": "5", "grpc-message": "no mod%C3%A8le: 100%25", hint: "a:b" };
  const block = trailers(
    Object.entries(fields)
      .map(([name, value]) => `${name}: ${value}\r\n`)
      .join(""),
  );
  for (const [chunks, more] of [
    [[block], {}],
    [[MESSAGE, block], {}],
    [[], { headers: fields }],
    [[], { headers: fields, status: 503 }],
  ]) {
    const error = await answered(chunks, more).catch((error) => error);
    assert.ok(error instanceof GrpcError);
    assert.deepEqual(
      [error.code, error.status, error.reason, error.message, error.metadata.get("hint")],
      ["NOT_FOUND", 5, "no modèle: 100%", "NOT_FOUND: no modèle: 100%", "a:b"],
    );
  }
});

test("a badly escaped message is kept, and a strange status is UNKNOWN", async () => {
  await assert.rejects(answered([trailers("grpc-status: 3\r\ngrpc-message: 5% é %FF%2\r\n")]), {
    reason: "5% é \ufffd%2",
  });
  for (const status of ["17", "20", "-1", "ok", ""]) {
    await assert.rejects(answered([MESSAGE, trailers(`grpc-status: ${status}\r\ngrpc-message: why`)]), {
      code: "UNKNOWN",
      reason: /: why$/,
    });
  }
});

test("an HTTP status without gRPC's maps as the specification says", async () => {
  const codes = {
    400: "INTERNAL",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "UNIMPLEMENTED",
    500: "UNKNOWN",
  };
  for (const [status, code] of [
    ...Object.entries(codes),
    ...[429, 502, 503, 504].map((status) => [status, "UNAVAILABLE"]),
  ]) {
    await assert.rejects(answered([MESSAGE, OK], { status: Number(status) }), {
      code,
      reason: new RegExp(`HTTP ${status}`),
    });
  }
  await assert.rejects(answered([], { status: 302 }), { code: "UNKNOWN", reason: /redirect/ });
  for (const type of ["text/html", "application/grpc", "application/grpc-web-text", "application/grpc-web+json"]) {
    await assert.rejects(answered([MESSAGE, OK], { headers: { "content-type": type } }), {
      code: "UNKNOWN",
      reason: /proxy/,
    });
  }
});

test("an answer that breaks the protocol is refused", async () => {
  for (const [chunks, code, reason] of [
    [[OK], "UNIMPLEMENTED", /found none/],
    [[MESSAGE, MESSAGE, OK], "UNIMPLEMENTED", /found more/],
    [[OK, MESSAGE], "INTERNAL", /after its trailers/],
    [[MESSAGE, trailers("other: 1\r\n")], "UNKNOWN", /without a gRPC status/],
    [[hex("0100000000"), OK], "INTERNAL", /uncompressed/],
    [[hex("00000000010a"), OK], "INTERNAL", /damaged/],
  ]) {
    await assert.rejects(answered(chunks), { name: "GrpcError", code, reason });
  }
});

test("a length past a limit is refused from its header alone, and the body is let go", async () => {
  for (const [header, maxBytes] of [
    ["0000000006", 5],
    ["00ffffffff", undefined],
    ["8000100001", undefined],
  ]) {
    let isCancelled = false;
    const cancel = () => {
      isCancelled = true;
    };
    await assert.rejects(
      callWith(async () => answer([hex(header)], { open: true, cancel }), { maxBytes }),
      { code: "RESOURCE_EXHAUSTED" },
    );
    assert.ok(isCancelled);
  }
  assert.deepEqual(await callWith(async () => answer([MESSAGE, OK]), { maxBytes: 6 }), RESPONSE);
});

test("a fault of the network is UNAVAILABLE, before the answer and inside it", async () => {
  const cause = new TypeError("reset");
  const broken = new ReadableStream({ pull: (controller) => controller.error(cause) });
  const headers = { "content-type": "application/grpc-web" };
  for (const fetch of [() => Promise.reject(cause), async () => new Response(broken, { headers })]) {
    await assert.rejects(callWith(fetch), { code: "UNAVAILABLE", reason: /serving\.test/, cause });
  }
});

test("a timeout ends a call that gets no answer or half of one, and aborts its request", async () => {
  for (const reply of [() => new Promise(() => {}), async () => answer([MESSAGE], { open: true })]) {
    const signals = [];
    const fetch = (_, { signal }) => signals.push(signal) && reply();
    await assert.rejects(callWith(fetch, { timeoutMs: 1 }), { code: "DEADLINE_EXCEEDED", status: 4 });
    assert.ok(signals[0].aborted);
  }
  await assert.rejects(callWith(assert.fail, { timeoutMs: 0 }), { code: "DEADLINE_EXCEEDED" });
});

test("the client's signal and the call's both stop it with their reason, and keep no listener", async () => {
  const reason = new Error("stop");
  for (const which of [0, 1]) {
    const controllers = [new AbortController(), new AbortController()];
    const [first, second] = controllers.map(({ signal }) => signal);
    const fetch = async () => {
      controllers[which].abort(reason);
      return answer([MESSAGE], { open: true });
    };
    const client = grpcWebClient(ModelService, URL, { fetch, signal: first });
    await assert.rejects(client.GetModelStatus(REQUEST, { signal: second }), (error) => error === reason);
    assert.deepEqual(
      [first, second].flatMap((signal) => getEventListeners(signal, "abort")),
      [],
    );
  }
  await assert.rejects(callWith(assert.fail, { signal: AbortSignal.abort(reason) }), (error) => error === reason);
});

test("arguments that cannot be used are refused before anything is sent, and no secret is shown", async () => {
  const refusal = (message) => (error) =>
    error.name === "EncodeError" && message.test(error.message) && !/secret/.test(error.message);
  for (const url of [
    "serving.test:8500",
    "/api",
    "https://me:secret@serving.test",
    "ftp://serving.test?secret",
    undefined,
  ]) {
    assert.throws(() => grpcWebClient(ModelService, url), refusal(/^url: /));
  }
  assert.throws(() => grpcWebClient(URL, ModelService), refusal(/^service: /));
  const streaming = { Watch: { ...ModelService.GetModelStatus, responseStream: true } };
  assert.throws(() => grpcWebClient(streaming, URL), refusal(/^service\.Watch: /));
  for (const options of [
    { deadline: 5 },
    { timeoutMs: "5" },
    { timeoutMs: 2 ** 31 },
    { maxBytes: Number.NaN },
    { signal: new AbortController() },
    { fetch: true },
    { headers: { authorization: "secret\nvalue" } },
    { headers: { "Content-Type": "application/json" } },
    AbortSignal.abort(),
  ]) {
    assert.throws(() => grpcWebClient(ModelService, URL, options), refusal(/^options/));
    await assert.rejects(callWith(assert.fail, options), refusal(/^options/));
  }
  const client = grpcWebClient(ModelService, URL, { fetch: assert.fail });
  for (const request of [undefined, { modelSpec: { name: 1 } }])
    await assert.rejects(client.GetModelStatus(request), { name: "EncodeError" });
});

test("a status of 0 does not make an HTTP error a success", async () => {
  const failed = answered([MESSAGE, OK], { status: 500, headers: { "grpc-status": "0" } });
  await assert.rejects(failed, { code: "UNKNOWN", message: /HTTP 500/ });
});

test("a time limit of the runtime's fetch is named as one", async () => {
  const cause = Object.assign(new Error("Headers Timeout Error"), { code: "UND_ERR_HEADERS_TIMEOUT" });
  const call = callWith(() => Promise.reject(new TypeError("fetch failed", { cause })), { timeoutMs: 600_000 });
  await assert.rejects(call, { code: "DEADLINE_EXCEEDED", message: /time limit of its own/ });
});

test("a server's control characters are escaped in the error's message", async () => {
  const call = answered([trailers("grpc-status: 5\r\ngrpc-message: a%1B[2Jb")]);
  await assert.rejects(call, { message: "NOT_FOUND: a\\u001b[2Jb", reason: "a\x1b[2Jb" });
});

test.run();
