// Everything that the files of a descriptor set declare, by full name.
import type {
  DescriptorProto,
  EnumDescriptorProto,
  FieldDescriptorProto,
  FileDescriptorSet,
} from "./descriptors/index.ts";
import { type Features, featuresOfFile, within } from "./features.ts";

export interface Declared<Descriptor> {
  readonly fullName: string;
  readonly descriptor: Descriptor;
  /** The features inside it. */
  readonly features: Features;
}

export interface Declarations {
  readonly messages: Map<string, Declared<DescriptorProto>>;
  readonly enums: Map<string, Declared<EnumDescriptorProto>>;
  readonly packages: Set<string>;
  /** By the full name of the message that they extend. */
  readonly extensions: Map<string, Declared<FieldDescriptorProto>[]>;
}

type Scope = Pick<DescriptorProto, "nestedType" | "enumType" | "extension">;

/** The full names that a reference in `scope` can stand for, innermost first. Compilers write it with a leading dot. */
export function candidates(reference: string, scope: string): string[] {
  if (reference.startsWith(".")) return [reference.slice(1)];
  const parts = scope.split(".");
  return [...parts.map((_, count) => [...parts.slice(0, parts.length - count), reference].join(".")), reference];
}

/** Of two declarations with one name, as in sets that were joined, the last counts. */
export function declarationsOf({ file: files }: FileDescriptorSet): Declarations {
  const found: Declarations = { messages: new Map(), enums: new Map(), packages: new Set(), extensions: new Map() };
  const extensions = new Map<string, Declared<FieldDescriptorProto>>();

  function add<D extends DescriptorProto | EnumDescriptorProto | FieldDescriptorProto>(
    map: Map<string, Declared<D>>,
    prefix: string,
    outer: Features,
    descriptor: D,
  ): Declared<D> {
    const declared = { fullName: prefix + descriptor.name, descriptor, features: within(outer, descriptor.options) };
    map.set(declared.fullName, declared);
    return declared;
  }

  function collect(prefix: string, features: Features, { nestedType, enumType, extension }: Scope): void {
    for (const each of enumType) add(found.enums, prefix, features, each);
    for (const each of extension) add(extensions, prefix, features, each);
    for (const each of nestedType) {
      const message = add(found.messages, prefix, features, each);
      collect(`${message.fullName}.`, message.features, each);
    }
  }

  for (const file of files) {
    found.packages.add(file.package ?? "");
    collect(file.package ? `${file.package}.` : "", featuresOfFile(file), { ...file, nestedType: file.messageType });
  }
  for (const extension of extensions.values()) {
    const names = candidates(extension.descriptor.extendee ?? "", extension.fullName);
    const extendee = names.find((name) => found.messages.has(name)) ?? names[0];
    if (!found.extensions.has(extendee)) found.extensions.set(extendee, []);
    found.extensions.get(extendee)?.push(extension);
  }
  return found;
}
