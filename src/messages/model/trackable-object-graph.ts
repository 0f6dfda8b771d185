import { defineMessage } from "../../wire/define.ts";
import { type Codec, INT32, LEN, type Message, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";
import { BoolValue } from "../../wkt/wrappers.ts";

/** The Python objects behind a TensorFlow 2 checkpoint, and which of its tensors belong to each. */
export interface TrackableObjectGraph extends Message {
  /** The root comes first. A node's id is its position here. */
  nodes: TrackableObjectGraph_TrackableObject[];
}

export const TrackableObjectGraph: Codec<TrackableObjectGraph> = /* @__PURE__ */ defineMessage<TrackableObjectGraph>({
  typeName: "tensorflow.TrackableObjectGraph",
  fields: () => ({
    nodes: [1, TrackableObjectGraph_TrackableObject, REPEATED],
  }),
  read(r, m = { nodes: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.nodes = push(TrackableObjectGraph_TrackableObject.read(r), m.nodes); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, TrackableObjectGraph_TrackableObject, m.nodes);
    w.unknown(m.$unknown);
  },
});

/** One object of a checkpoint, such as a layer, a variable or an optimizer. */
export interface TrackableObjectGraph_TrackableObject extends Message {
  children: TrackableObjectGraph_TrackableObject_ObjectReference[];
  /** The tensors that hold the object's own state. */
  attributes: TrackableObjectGraph_TrackableObject_SerializedTensor[];
  slotVariables: TrackableObjectGraph_TrackableObject_SlotVariableReference[];
  registeredSaver: RegisteredSaver | undefined;
  /** Whether anything was saved for this object or for one below it. */
  hasCheckpointValues: BoolValue | undefined;
}

export const TrackableObjectGraph_TrackableObject: Codec<TrackableObjectGraph_TrackableObject> = /* @__PURE__ */ defineMessage<TrackableObjectGraph_TrackableObject>({
  typeName: "tensorflow.TrackableObjectGraph.TrackableObject",
  fields: () => ({
    children: [1, TrackableObjectGraph_TrackableObject_ObjectReference, REPEATED],
    attributes: [2, TrackableObjectGraph_TrackableObject_SerializedTensor, REPEATED],
    slotVariables: [3, TrackableObjectGraph_TrackableObject_SlotVariableReference, REPEATED],
    registeredSaver: [4, RegisteredSaver],
    hasCheckpointValues: [5, BoolValue],
  }),
  read(r, m = { children: [], attributes: [], slotVariables: [], registeredSaver: undefined, hasCheckpointValues: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.children = push(TrackableObjectGraph_TrackableObject_ObjectReference.read(r), m.children); break;
      case (2 << 3) | LEN: m.attributes = push(TrackableObjectGraph_TrackableObject_SerializedTensor.read(r), m.attributes); break;
      case (3 << 3) | LEN: m.slotVariables = push(TrackableObjectGraph_TrackableObject_SlotVariableReference.read(r), m.slotVariables); break;
      case (4 << 3) | LEN: m.registeredSaver = RegisteredSaver.read(r, m.registeredSaver); break;
      case (5 << 3) | LEN: m.hasCheckpointValues = BoolValue.read(r, m.hasCheckpointValues); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, TrackableObjectGraph_TrackableObject_ObjectReference, m.children);
    w.repeated(2, TrackableObjectGraph_TrackableObject_SerializedTensor, m.attributes);
    w.repeated(3, TrackableObjectGraph_TrackableObject_SlotVariableReference, m.slotVariables);
    w.message(4, RegisteredSaver, m.registeredSaver);
    w.message(5, BoolValue, m.hasCheckpointValues);
    w.unknown(m.$unknown);
  },
});

/** An edge from one object to another that it holds. */
export interface TrackableObjectGraph_TrackableObject_ObjectReference extends Message {
  /** The held object's position in the graph's `nodes`. */
  nodeId: number;
  /** What the holder calls it, most often the name of a Python attribute. */
  localName: string;
}

export const TrackableObjectGraph_TrackableObject_ObjectReference: Codec<TrackableObjectGraph_TrackableObject_ObjectReference> = /* @__PURE__ */ defineMessage<TrackableObjectGraph_TrackableObject_ObjectReference>({
  typeName: "tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference",
  fields: () => ({
    nodeId: [1, "int32"],
    localName: [2, "string"],
  }),
  read(r, m = { nodeId: 0, localName: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.nodeId = INT32.read(r); break;
      case (2 << 3) | LEN: m.localName = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.nodeId);
    STRING.write(w, 2, m.localName);
    w.unknown(m.$unknown);
  },
});

/** Points from an object to one of its tensors in the checkpoint. */
export interface TrackableObjectGraph_TrackableObject_SerializedTensor extends Message {
  /** Its role in the object, such as `VARIABLE_VALUE`. */
  name: string;
  /** The variable's own name, such as `dense/kernel`. */
  fullName: string;
  /** Its key in the checkpoint's index. */
  checkpointKey: string;
}

export const TrackableObjectGraph_TrackableObject_SerializedTensor: Codec<TrackableObjectGraph_TrackableObject_SerializedTensor> = /* @__PURE__ */ defineMessage<TrackableObjectGraph_TrackableObject_SerializedTensor>({
  typeName: "tensorflow.TrackableObjectGraph.TrackableObject.SerializedTensor",
  fields: () => ({
    name: [1, "string"],
    fullName: [2, "string"],
    checkpointKey: [3, "string"],
  }),
  reservedNames: ["optional_restore"],
  read(r, m = { name: "", fullName: "", checkpointKey: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.fullName = STRING.read(r); break;
      case (3 << 3) | LEN: m.checkpointKey = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    STRING.write(w, 2, m.fullName);
    STRING.write(w, 3, m.checkpointKey);
    w.unknown(m.$unknown);
  },
});

/** State that an optimizer keeps for one variable, such as its momentum. */
export interface TrackableObjectGraph_TrackableObject_SlotVariableReference extends Message {
  /** The variable being trained. */
  originalVariableNodeId: number;
  slotName: string;
  /** The variable that holds the state. */
  slotVariableNodeId: number;
}

export const TrackableObjectGraph_TrackableObject_SlotVariableReference: Codec<TrackableObjectGraph_TrackableObject_SlotVariableReference> = /* @__PURE__ */ defineMessage<TrackableObjectGraph_TrackableObject_SlotVariableReference>({
  typeName: "tensorflow.TrackableObjectGraph.TrackableObject.SlotVariableReference",
  fields: () => ({
    originalVariableNodeId: [1, "int32"],
    slotName: [2, "string"],
    slotVariableNodeId: [3, "int32"],
  }),
  read(r, m = { originalVariableNodeId: 0, slotName: "", slotVariableNodeId: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.originalVariableNodeId = INT32.read(r); break;
      case (2 << 3) | LEN: m.slotName = STRING.read(r); break;
      case (3 << 3) | VARINT: m.slotVariableNodeId = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.originalVariableNodeId);
    STRING.write(w, 2, m.slotName);
    INT32.write(w, 3, m.slotVariableNodeId);
    w.unknown(m.$unknown);
  },
});

/** Names the custom code that saves and restores an object. */
export interface RegisteredSaver extends Message {
  name: string;
  /** The key by which that code knows the object. */
  objectName: string;
}

export const RegisteredSaver: Codec<RegisteredSaver> = /* @__PURE__ */ defineMessage<RegisteredSaver>({
  typeName: "tensorflow.RegisteredSaver",
  fields: () => ({
    name: [1, "string"],
    objectName: [2, "string"],
  }),
  read(r, m = { name: "", objectName: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.objectName = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    STRING.write(w, 2, m.objectName);
    w.unknown(m.$unknown);
  },
});
