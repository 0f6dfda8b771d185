import { test } from "uvu";
import { freezeModel, toTfjs } from "../../src/files/index.ts";
import { call, functionOf, graphOf, INPUT, node } from "../support/graphs.ts";
import { assertLinear } from "../support/scaling.ts";

const convert = async (graph) => toTfjs(await freezeModel(graph, { outputs: ["y"] }));

/** A chain from `x` to `y`, where `nodeFor` takes a node's name and its input's. */
const chain = (count, nodeFor) => [
  INPUT,
  ...Array.from({ length: count }, (_, at) => nodeFor(at + 1 < count ? `n${at}` : "y", at > 0 ? `n${at - 1}` : "x")),
];

test("a chain of ops that are rewritten", () =>
  assertLinear(300, (count) => graphOf(chain(count, (name, input) => node(name, "Erfc", [input]))), convert));

test("many calls of one function, whose nodes all want one name", () => {
  const callee = functionOf("f", [["n", "Neg", ["a"]]], "n:y:0");
  return assertLinear(
    300,
    (count) =>
      graphOf(
        chain(count, (name, input) => node(...call(name, "f", input))),
        [callee],
      ),
    convert,
  );
});

test("calls within calls", () => {
  const nested = (count) =>
    Array.from({ length: count }, (_, at) =>
      functionOf(`f${at}`, [call("c", `f${at + 1}`, "a"), ["n", "Neg", ["c:output:0"]]], "n:y:0"),
    );
  const graphFor = (count) =>
    graphOf([INPUT, node(...call("y", "f0", "x"))], [...nested(count), functionOf(`f${count}`, [], "a")]);
  return assertLinear(300, graphFor, convert);
});

test("a chain of switches, each of which is asked for its shape", () => {
  const step = (
    name,
    input,
  ) => `${node(`${name}/s`, "Switch", [input, "x"])} ${node(name, "Switch", [`${name}/s`, "x"])}
    ${node(`${name}/m`, "BatchMatMulV2", [name, name])}`;
  const graphFor = (count) => {
    const nodes = chain(count, (name, input) => step(name === "y" ? "last" : name, input));
    return graphOf([
      ...nodes,
      node(
        "y",
        "AddN",
        Array.from({ length: count - 1 }, (_, at) => `n${at}/m`),
        { N: `i: ${count - 1}` },
      ),
    ]);
  };
  return assertLinear(200, graphFor, convert);
});

test.run();
