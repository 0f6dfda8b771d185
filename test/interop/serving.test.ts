import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { inspect, promisify } from "node:util";
import { test } from "uvu";
import { exampleFrom, tensorFrom, tensorToArray } from "../../src/index.ts";
import {
  grpcWebClient,
  ModelService,
  PredictionService,
  predictOutputs,
  predictRequest,
  SignatureDefMap,
} from "../../src/serving/index.ts";
import { projectPath, temporaryFolder } from "../support/files.ts";
import { installTools, run } from "../support/tools.ts";
import { startPeers } from "./serving-peers.ts";

installTools("test/interop/grpc");
const grpc = createRequire(projectPath("test/interop/grpc/"))("@grpc/grpc-js");
const x = tensorFrom([
  [1, 2],
  [3, 4],
]);
let peers: Awaited<ReturnType<typeof startPeers>>;

test.before(async () => {
  peers = await startPeers();
});
test.after(() => peers?.stop());

async function overGrpc(service, name, request) {
  const client = new (grpc.makeClientConstructor(service, "Service"))(peers.grpc, grpc.credentials.createInsecure());
  return promisify(client[name])
    .call(client, request)
    .finally(() => client.close());
}
const overWeb = (service, name, request, options = {}) =>
  grpcWebClient<typeof service>(service, peers.web, options)[name](request);

for (const [way, call] of [
  ["grpc-js", overGrpc],
  ["gRPC-Web", overWeb],
] as const) {
  test(`Predict gets TensorFlow's answer over ${way}`, async () => {
    const predict = async (init) =>
      predictOutputs(await call(PredictionService, "Predict", predictRequest({ model: "scorer", ...init })));
    const { y, text, rank } = await predict({ version: 1, inputs: { x } });
    assert.deepEqual(
      [y, text, rank].map((tensor) => tensorToArray(tensor)),
      [peers.y, ["-3.25", "-6.25"], [1n, 0n]],
    );
    const large = { dtype: "float32", shape: [200_000, 2], data: new Float32Array(400_000).fill(2) };
    assert.deepEqual(await predict({ inputs: { x: large }, outputs: ["y"] }), {
      y: tensorFrom(new Float32Array(200_000).fill(-2.75)),
    });
  });

  test(`the other calls work over ${way}`, async () => {
    const modelSpec = { name: "scorer" };
    const input = { kind: { case: "exampleList", value: { examples: [exampleFrom({ x: Float32Array.of(1, 2) })] } } };
    const regressions = [{ value: peers.y[0] }];
    assert.deepEqual((await call(PredictionService, "regress", { modelSpec, input })).result, { regressions });
    const { result } = await call(PredictionService, "classify", { modelSpec, input });
    assert.deepEqual(result.classifications, [{ classes: [{ label: "good", score: peers.y[0] }] }]);
    const { results } = await call(PredictionService, "multiInference", { tasks: [{ modelSpec }], input });
    assert.deepEqual(results[0].result, { case: "regressionResult", value: { regressions } });
    const { metadata } = await call(PredictionService, "getModelMetadata", {
      modelSpec,
      metadataField: ["signature_def"],
    });
    const { signatureDef } = SignatureDefMap.decode(metadata.get("signature_def").value);
    assert.deepEqual([...signatureDef.get("serving_default").inputs.keys()], ["x"]);
    const { modelVersionStatus } = await call(ModelService, "getModelStatus", { modelSpec });
    assert.deepEqual(modelVersionStatus, [{ version: 1n, state: 30, status: undefined }]);
  });
}

test("a failed gRPC-Web call has the status and the message that grpc-js gets", async () => {
  const request = predictRequest({ model: "scorer", version: 0, inputs: { x } });
  const reason = "no model «scorer»: 100% sure";
  await assert.rejects(overGrpc(PredictionService, "Predict", request), { code: 5, details: reason });
  await assert.rejects(overWeb(PredictionService, "Predict", request), { code: "NOT_FOUND", status: 5, reason });
  const unrouted = grpcWebClient(PredictionService, `${peers.web}/elsewhere`);
  await assert.rejects(unrouted.predict(request), { code: "UNIMPLEMENTED", reason: /HTTP 404/ });
});

test("a gRPC-Web call's headers and deadline reach the server, and its limits hold", async () => {
  const ask = (name, options) => overWeb(ModelService, "GetModelStatus", { modelSpec: { name } }, options);
  const { reason } = await ask("deadline", { timeoutMs: 600_000, headers: { authorization: "token" } }).catch(
    (error) => error,
  );
  assert.ok(Number.parseFloat(reason) > 0 && Number.parseFloat(reason) < 700 && reason.endsWith(" token"), reason);
  await assert.rejects(ask("stuck", { timeoutMs: 50 }), { code: "DEADLINE_EXCEEDED" });
  await assert.rejects(ask("scorer", { maxBytes: 3 }), { code: "RESOURCE_EXHAUSTED" });
});

/** A project that has the built package and grpc-js. */
function consumer() {
  const folder = temporaryFolder();
  const installed = join(folder, "node_modules/tfwire");
  mkdirSync(installed, { recursive: true });
  run("npx", ["tsup", "--silent"], { cwd: projectPath("") });
  cpSync(projectPath("dist"), join(installed, "dist"), { recursive: true });
  cpSync(projectPath("package.json"), join(installed, "package.json"));
  symlinkSync(projectPath("test/interop/grpc/node_modules/@grpc"), join(folder, "node_modules/@grpc"));
  return folder;
}

test("the manual's programs run from the built package, and grpc-js's types take the services", async () => {
  const cwd = consumer();
  const programs = Array.from(
    readFileSync(projectPath("docs/serving.md"), "utf8").matchAll(/^```js\n(.*?)^```/gms),
    ([, code]) => code,
  );
  const outputs = [];
  for (const code of programs) {
    writeFileSync(
      join(cwd, "main.mjs"),
      code.replace("localhost:8500", peers.grpc).replace("http://localhost:8080", peers.web),
    );
    outputs.push((await promisify(execFile)(process.execPath, ["main.mjs"], { cwd, timeout: 60_000 })).stdout);
  }
  const y = inspect(peers.y);
  assert.deepEqual(outputs, [`${y}\n`, `${y}\nNOT_FOUND no model «missing»: 100% sure\n`, "true\n-4\n"]);

  const server = 'import { Server } from "@grpc/grpc-js";\nnew Server().addService(PredictionService, {});';
  writeFileSync(join(cwd, "grpc.mts"), `${programs[0].split("const request")[0]}${server}`);
  writeFileSync(join(cwd, "web.mts"), programs[1]);
  const flags = [
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--types",
    "node",
    "--typeRoots",
    projectPath("node_modules/@types"),
  ];
  await promisify(execFile)(
    process.execPath,
    [projectPath("node_modules/typescript/bin/tsc"), ...flags, "grpc.mts", "web.mts"],
    { cwd },
  ).catch(({ stdout }) => assert.fail(stdout));
});

test.run();
