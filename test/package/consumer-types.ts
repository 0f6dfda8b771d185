// The public types, as a user's compiler sees them. It is only compiled, never run.
import { clone, Example, encodeBatch, type Init, NodeDef, SavedModel, type SignatureDef, TensorProto } from "tfwire";
import { readMessages, writeMessages } from "tfwire/files";
import { localFile } from "tfwire/fs";
import { verify } from "tfwire/inspect";
import { codecsFrom, messageFrom, select } from "tfwire/schema";
import { predictRequest } from "tfwire/serving";
import { type Codec, type Message, OPTIONAL, REPEATED, type Scalar, STRING } from "tfwire/wire";
import { Timestamp } from "tfwire/wkt";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
/** Compiles only if the value's type is exactly `Expected`. */
declare function has<Expected>(): <Found>(
  value: Found,
  ...same: Same<Expected, Found> extends true ? [] : [never]
) => void;
declare const bytes: Uint8Array;

const node = NodeDef.create({ name: "n", attr: { N: { value: { case: "i", value: 2 } } } });
has<NodeDef>()(clone(NodeDef, node));
has<BigInt64Array>()(TensorProto.decode(bytes).int64Val);
export const init: Init<TensorProto> = { int64Val: [1, 2n], floatVal: [0.5] };
// @ts-expect-error: a misspelt field
NodeDef.create({ nmae: "n" });
// @ts-expect-error: a case with another case's value
NodeDef.create({ attr: { N: { value: { case: "i", value: "2" } } } });
// @ts-expect-error: encode takes none of create's shorthands
NodeDef.encode({ name: "n" });
// @ts-expect-error: a Date is no Timestamp
Timestamp.create(new Date());
// @ts-expect-error: a message of another type
encodeBatch(Example, [node]);

export const bodies = [new Response(NodeDef.encode(node)), new Response(encodeBatch(NodeDef, [node])[0])];
export const file = new Response(writeMessages(NodeDef, [node]));
export async function read(): Promise<void> {
  for await (const example of readMessages(Example, localFile("a"))) has<Example>()(example);
}

export const scalar: Scalar<string> = STRING;

const Item = messageFrom({
  typeName: "Item",
  fields: {
    id: [1, "int64"],
    weights: [2, "float", REPEATED],
    note: [3, "string", OPTIONAL],
    nodes: [4, NodeDef, { mapKey: "int32" }],
    color: [5, { RED: 0 }],
    on: [6, "bool", { oneof: "kind" }],
    time: [7, Timestamp, { oneof: "kind" }],
  },
});
const item = Item.create({ id: 1, weights: [1], kind: { case: "on", value: true } });
has<bigint>()(item.id);
has<Float32Array>()(item.weights);
has<string | undefined>()(item.note);
has<Map<number, NodeDef>>()(item.nodes);
has<number>()(item.color);
if (item.kind?.case === "time") has<Timestamp>()(item.kind.value);
// @ts-expect-error: no such scalar
messageFrom({ typeName: "Bad", fields: { id: [1, "int"] } });

interface Tree extends Message {
  children: Tree[];
}
export const Tree: Codec<Tree> = messageFrom<Tree>({
  typeName: "Tree",
  fields: () => ({ children: [1, Tree, REPEATED] }),
});
has<Tree>()(codecsFrom(bytes).message<Tree>("Tree").decode(bytes));
has<unknown>()(codecsFrom(bytes).message("Tree").decode(bytes).children);
codecsFrom(bytes)
  .message("Tree")
  .create({ children: [{}], name: "a", size: 1n, nothing: undefined });

const part = select(SavedModel, ["metaGraphs.signatureDef"]).decode(bytes);
has<Map<string, SignatureDef>>()(part.metaGraphs[0].signatureDef);
// @ts-expect-error: a field that was not selected
part.metaGraphs[0].graphDef;
// @ts-expect-error: a part is no whole message
SavedModel.encode(part);
const value = select(NodeDef, ["attr.i"]).decode(bytes).attr.get("N")?.value;
if (value) has<bigint>()(value.value);

export const otherEntries = [predictRequest, verify];
