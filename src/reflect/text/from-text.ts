import { emptyMessage, isCodec, type Properties } from "../../wire/fields.ts";
import { push } from "../../wire/lists.ts";
import { rulesOf } from "../../wire/rules.ts";
import type { Codec, Enum, Field, MapKeyType, Message, Oneof } from "../../wire/types.ts";
import { fieldByName, fieldInText, getIfSet, listOf, setField } from "../access.ts";
import { anyResolver, isAny } from "../any-types.ts";
import { COLON, isDigit, isWordByte, OPEN_ANGLE, OPEN_BRACE, OPEN_BRACKET, SPACE } from "../ascii.ts";
import { describeEnum, enumNumber } from "../enums.ts";
import { complete, type ParseOptions, ParseTrail, type ValueType } from "../parse-trail.ts";
import { END, Scanner, type TextInput } from "../scanner.ts";
import { readLiteral, skipLiteral } from "./literals.ts";

/** The options of `fromText`. */
export type FromTextOptions = ParseOptions;

const MAX_BRACKETED_NAME = 2048;
const TYPE_URL = /^(?:[\w.~!$&()*+,;=/-]|%[\da-fA-F]{2})+\/[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*$/;

class TextParser {
  readonly #trail: ParseTrail;
  readonly #scanner: Scanner;
  readonly #options: FromTextOptions;
  readonly #resolve: (typeUrl: string) => Codec | undefined;

  constructor(root: Codec, input: TextInput, options: FromTextOptions) {
    this.#trail = new ParseTrail(root, options);
    this.#scanner = new Scanner(input, this.#trail, true);
    this.#options = options;
    this.#resolve = anyResolver(root, options.types);
  }

  /** Reads a message: the whole input, or a block in braces or angle brackets. */
  message(codec: Codec, isRoot = false): Message {
    const message = emptyMessage(codec);
    // Lists of numbers gather here, and become typed arrays once their length is known.
    let numberLists: Map<Field, unknown[]> | undefined;
    this.#fields(isRoot, (name) => {
      const field = fieldInText(codec, name);
      if (!field) {
        if (name[0] === "[" && isAny(codec)) this.#expandedAny(message, name.slice(1, -1));
        else this.#unknownField(codec.typeName, name, codec.reservedNames?.includes(name), fieldByName(codec, name));
        return;
      }
      this.#trail.steps.push(field);
      const current = message[field.name];
      if (field.mapKey) {
        this.#values(true, () => this.#entry(field.mapKey as MapKeyType, field, current as Map<unknown, unknown>));
      } else if (!field.repeated) {
        this.#singular(message, field);
      } else if (Array.isArray(current)) {
        message[field.name] = this.#list(field, current);
      } else {
        numberLists ??= new Map();
        numberLists.set(field, this.#list(field, numberLists.get(field) ?? []));
      }
      this.#trail.steps.pop();
    });
    numberLists?.forEach((values, { name, type }) => {
      message[name] = listOf(type, values);
    });
    return message;
  }

  /** Calls `readField` after each field name of a block. */
  #fields(isRoot: boolean, readField: (name: string) => void): void {
    const scanner = this.#scanner;
    this.#trail.nested(() => {
      const close = isRoot ? "" : scanner.eat("{") ? "}" : scanner.eat("<") ? ">" : scanner.unexpected('"{"');
      const expected = isRoot ? "a field name" : `a field name or "${close}"`;
      while (isRoot ? scanner.peek() !== END : !scanner.eat(close)) {
        readField(scanner.peek() === OPEN_BRACKET ? this.#bracketedName() : scanner.word(expected));
        if (!scanner.eat(",")) scanner.eat(";");
      }
    });
  }

  /** An extension or a type URL. Space and comments may stand anywhere in it. */
  #bracketedName(): string {
    const scanner = this.#scanner;
    const start = scanner.mark;
    let name = "";
    while (!name.endsWith("]")) {
      if (scanner.peek() < SPACE || name.length > MAX_BRACKETED_NAME) scanner.unexpected('"]"');
      name += String.fromCharCode(scanner.bytes[scanner.pos++]);
    }
    scanner.mark = start;
    return name;
  }

  /** Calls `readValue` for the one value after a field name, or for each in a list. */
  #values(isBlock: boolean, readValue: () => void): void {
    const scanner = this.#scanner;
    this.#colon(isBlock);
    if (!scanner.eat("[")) {
      readValue();
    } else if (!scanner.eat("]")) {
      do readValue();
      while (scanner.eat(","));
      scanner.expect("]");
    }
  }

  #colon(isBlock: boolean): void {
    if (isBlock) this.#scanner.eat(":");
    else this.#scanner.expect(":");
  }

  #singular(message: Properties, field: Field): void {
    const rival = field.oneof && (message[field.oneof] as Oneof | undefined)?.case;
    if (rival && rival !== field.name) {
      this.#trail.fail("DUPLICATE", `expected one member of ${field.oneof}, found ${field.protoName} after ${rival}`);
    }
    if (getIfSet(message, field) !== undefined) this.#trail.duplicate("this field");
    this.#colon(isCodec(field.type));
    const value = this.#value(field);
    if (value !== undefined) setField(message, field, value);
  }

  #list(field: Field, list: unknown[]): unknown[] {
    this.#values(isCodec(field.type), () => {
      const value = this.#trail.at(list.length, () => this.#value(field));
      if (value !== undefined) list = push(value, list);
    });
    return list;
  }

  #entry(keyType: MapKeyType, field: Field, map: Map<unknown, unknown>): void {
    const { type } = field;
    const entry = new Map<string, unknown>();
    const key = (): unknown => entry.get("key") ?? rulesOf(keyType).empty;
    this.#fields(false, (name) => {
      if (name !== "key" && name !== "value") return this.#unknownField("a map entry", name);
      if (entry.has(name)) this.#trail.duplicate(`the entry's ${name}`);
      this.#colon(name === "value" && isCodec(type));
      entry.set(
        name,
        name === "key" ? this.#value({ type: keyType }) : this.#trail.at(key(), () => this.#value(field)),
      );
    });
    if (!entry.has("value")) map.set(key(), isCodec(type) ? emptyMessage(type) : rulesOf(type).empty);
    else if (entry.get("value") !== undefined) map.set(key(), entry.get("value"));
  }

  /** Returns undefined for an enum name that is to be ignored. */
  #value(valueType: ValueType): unknown {
    const { type } = valueType;
    if (isCodec(type)) return this.message(type);
    const scanner = this.#scanner;
    if (typeof type === "string" || !isWordByte(scanner.peek()) || isDigit(scanner.peek())) {
      const value = readLiteral(scanner, this.#trail, rulesOf(type));
      this.#trail.checkListed(valueType, value);
      return value;
    }
    const name = scanner.word("a name");
    return enumNumber(type as Enum, name) ?? this.#trail.unknownName(describeEnum(type as Enum), name);
  }

  #expandedAny(message: Properties, typeUrl: string): void {
    if (!TYPE_URL.test(typeUrl)) this.#trail.refuse("a type URL", typeUrl);
    if (message.typeUrl || (message.value as Uint8Array).length > 0) this.#trail.duplicate("the content of an Any");
    const codec = this.#resolve(typeUrl);
    if (!codec) {
      this.#trail.unknownName("a type that the option types knows", typeUrl);
      this.#skipValues();
      return;
    }
    this.#colon(true);
    message.value = codec.encode(complete(codec, this.message(codec), this.#options), this.#options);
    message.typeUrl = typeUrl;
  }

  #unknownField(owner: string, name: string, isReserved = false, meant?: Field): void {
    const expected = meant ? `the .proto name ${meant.protoName}` : `a field of ${owner}`;
    if (!isReserved) this.#trail.unknownName(expected, name);
    this.#skipValues();
  }

  #skipValues(): void {
    const scanner = this.#scanner;
    const hasColon = scanner.eat(":");
    if (scanner.peek() === COLON) scanner.unexpected("a value");
    this.#values(true, () => {
      const next = scanner.peek();
      if (hasColon && next !== OPEN_BRACE && next !== OPEN_ANGLE) skipLiteral(scanner, this.#trail);
      else this.#fields(false, () => this.#skipValues());
    });
  }
}

/** Parses protobuf's text format, as in a `.pbtxt` file. Throws `ParseError`, with a line and a column. */
export function fromText<T extends Message>(codec: Codec<T>, text: TextInput, options: FromTextOptions = {}): T {
  return complete(codec, new TextParser(codec, text, options).message(codec, true), options);
}
