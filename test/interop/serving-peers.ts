// Python's grpcio with a real SavedModel, and Traefik in front of it as the gRPC-Web proxy.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { projectPath, temporaryFolder } from "../support/files.ts";

/** Starts a program, and waits for the line by which it says that it is ready. */
function start(children, program, args, ready) {
  const env = { ...process.env, TF_CPP_MIN_LOG_LEVEL: "3", CUDA_VISIBLE_DEVICES: "" };
  const child = spawn(program, args, { env, timeout: 300_000 });
  children.push(child);
  let output = "";
  child.stderr.on("data", (chunk) => {
    output += chunk;
  });
  return new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => {
      output += `${line}\n`;
      if (ready.test(line)) resolve(line);
    });
    child.on("error", reject).on("close", () => reject(new Error(`${program} ended:\n${output}`)));
  });
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as { port: number };
  await once(server.close(), "close");
  return port;
}

function traefikArguments(port, grpcPort) {
  const routes = join(temporaryFolder(), "routes.yml");
  const http = {
    routers: {
      serving: { rule: "PathPrefix(`/tensorflow.serving.`)", service: "serving", middlewares: ["te", "web"] },
    },
    middlewares: {
      // gRPC's C++ server needs this header. A page may not send it, and Traefik does not add it by itself.
      te: { headers: { customRequestHeaders: { te: "trailers" } } },
      web: { grpcWeb: { allowOrigins: ["*"] } },
    },
    services: { serving: { loadBalancer: { servers: [{ url: `h2c://127.0.0.1:${grpcPort}` }] } } },
  };
  writeFileSync(routes, JSON.stringify({ http }));
  return [
    `--entrypoints.web.address=127.0.0.1:${port}`,
    `--providers.file.filename=${routes}`,
    "--global.checknewversion=false",
    "--global.sendanonymoususage=false",
    "--log.level=DEBUG",
  ];
}

/** Resolves to the two addresses, the model's own answer for `[[1, 2], [3, 4]]`, and the function that ends both. */
export async function startPeers() {
  assert.ok(process.env.TF_PYTHON, "Set TF_PYTHON to a Python that has TensorFlow.");
  assert.ok(process.env.TRAEFIK, "Set TRAEFIK to the program traefik, version 3.");
  const children = [];
  const stop = () => {
    children[0]?.stdin.end();
    children[1]?.kill();
  };
  try {
    const { port, y } = JSON.parse(
      await start(children, process.env.TF_PYTHON, [projectPath("test/interop/serving.py")], /^\{/),
    );
    const webPort = await freePort();
    await start(
      children,
      process.env.TRAEFIK,
      traefikArguments(webPort, port),
      /Creating middleware.*traefik-internal-recovery/,
    );
    // Traefik puts a route in force just after it logs it, and answers 404 until then.
    const web = `http://127.0.0.1:${webPort}`;
    while ((await fetch(`${web}/tensorflow.serving.`, { method: "HEAD" })).status === 404);
    return { grpc: `127.0.0.1:${port}`, web, y, stop };
  } catch (error) {
    stop();
    throw error;
  }
}
