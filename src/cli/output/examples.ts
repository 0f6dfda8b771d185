// Examples as lines of JSON or CSV, from bytes to bytes.

import { entryFor } from "../../files/collections.ts";
import { FileError } from "../../files/file-error.ts";
import { plural } from "../../inspect/wording.ts";
import { DOUBLE_QUOTE, NEWLINE, OPEN_BRACE, OPEN_BRACKET } from "../../reflect/ascii.ts";
import { stringify } from "../../reflect/json/stringify.ts";
import { printable } from "../../reflect/printable.ts";
import { ExampleScanner, type ScannedValues } from "../../tensor/example-scanner.ts";
import { BYTES_LIST, FLOAT_LIST } from "../../tensor/feature-values.ts";
import { decodeUtf8 } from "../../wire/bytes.ts";
import { show } from "../../wire/errors.ts";
import type { CommandContext } from "../command.ts";
import { CommandError, UsageError } from "../errors.ts";
import { TextBytes, type Words, wordsOf } from "./bytes.ts";
import { saveValue } from "./saved-files.ts";
import { csvCell, withoutFormula } from "./text.ts";

const [COMMA, CLOSE_BRACE, CLOSE_BRACKET] = Buffer.from(",}]");
const LISTED_NAMES = 20;

/** Marks control characters, all that is not ASCII, and these. */
function specialBytes(characters: string): Uint8Array {
  return new Uint8Array(256).map((_, byte) =>
    Number(byte < 32 || byte > 126 || characters.includes(String.fromCharCode(byte))),
  );
}

const SPECIAL_IN_JSON = specialBytes('"\\');
const SPECIAL_IN_CSV = specialBytes('",;');
const MAY_START_FORMULA = specialBytes(" =+-@");

interface Name {
  text: string;
  /** As JSON, between a comma and a colon. */
  key: Words;
  /** Its place among the features to print, or -1. */
  slot: number;
}

/** What `cat` does with each Example. */
export interface ExampleSink {
  readonly scanner: ExampleScanner<unknown>;
  /** Takes the record that the scanner holds. */
  add(isSequence: boolean): void;
  flush(): Promise<void>;
}

function refuseSequence(): never {
  throw new UsageError("a row of CSV cannot hold a SequenceExample: --flat prints it as JSON");
}

/** Finds the names for the header of CSV. One that comes late goes after the name that it follows there. */
export class HeaderFinder implements ExampleSink {
  readonly #entries = new Map<string, HeaderEntry>();
  readonly #head: HeaderEntry = { text: "", isListed: true };
  readonly scanner = new ExampleScanner((text) => entryFor(this.#entries, text, () => ({ text, isListed: false })));

  add(isSequence: boolean): void {
    if (isSequence) refuseSequence();
    for (let at = 0, previous = this.#head; at < this.scanner.count; at++) {
      const { owner } = this.scanner.features[at];
      if (!owner.isListed) previous.next = Object.assign(owner, { isListed: true, next: previous.next });
      previous = owner;
    }
  }

  async flush(): Promise<void> {}

  names(): string[] {
    const names: string[] = [];
    for (let entry = this.#head.next; entry; entry = entry.next) names.push(entry.text);
    return names;
  }
}

interface HeaderEntry {
  text: string;
  isListed: boolean;
  next?: HeaderEntry | undefined;
}

/** The path or the JSON that stands for bytes which are no text. Audio can be valid UTF-8, but then has zeros. */
export function textOf(bytes: Uint8Array, saveFiles: string | undefined): string | { base64: string } {
  const text = decodeUtf8(bytes);
  if (saveFiles !== undefined && (text === undefined || text.includes("\0"))) return saveValue(saveFiles, bytes);
  return text ?? { base64: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64") };
}

export class ExamplePrinter implements ExampleSink {
  readonly scanner: ExampleScanner<Name>;
  readonly #context: CommandContext;
  readonly #out = new TextBytes();
  readonly #isFlat: boolean;
  /** The features to print, in their order. Undefined for all, in the order of each record. */
  readonly #slots: Map<string, number> | undefined;
  readonly #row: ((ScannedValues & { owner: Name }) | undefined)[];
  /** With --features, those that were met, and a few others. */
  readonly #met = new Set<string>();
  #formulas = 0;
  #lines = 0;

  /** CSV needs `names`. */
  constructor(context: CommandContext, names: readonly string[] | undefined) {
    const { csv, flat, limits } = context.options;
    this.#context = context;
    this.#isFlat = flat || csv;
    this.#slots = names && new Map(names.map((name, slot) => [name, slot]));
    this.#row = Array.from(names ?? [], () => undefined);
    this.scanner = new ExampleScanner((text) => {
      const slot = this.#slots?.get(text) ?? -1;
      if (slot >= 0 || this.#met.size < LISTED_NAMES) this.#met.add(text);
      return { text, key: wordsOf(`,${stringify(text)}:`), slot };
    }, limits);
  }

  add(isSequence: boolean): void {
    const out = this.#out;
    if (this.#context.options.csv) {
      if (isSequence) refuseSequence();
      if (this.#lines === 0) this.#csvHeader();
      this.#csvRow();
    } else if (isSequence) {
      out.text('{"context":');
      this.#features();
      out.text(',"featureLists":');
      this.#featureLists();
      out.byte(CLOSE_BRACE);
    } else {
      this.#features();
    }
    out.byte(NEWLINE);
    this.#lines++;
  }

  async flush(): Promise<void> {
    // A stream may keep what it is given.
    if (this.#out.size > 0) await this.#context.terminal.printBytes(this.#out.take().slice());
  }

  /** Only after `all` records is it sure that a name which none has is a mistake. */
  async finish(printed: "all" | "some" | "until a fault"): Promise<void> {
    const { options, terminal } = this.#context;
    if (options.csv && printed !== "until a fault" && this.#lines === 0 && this.#row.length > 0) this.#csvHeader();
    await this.flush();
    if (this.#formulas > 0) {
      const done = `put an apostrophe in ${plural(this.#formulas, "string")} that a spreadsheet would run as a formula`;
      await terminal.warn(`${done} (--keep-formulas prints strings as they are)`);
    }
    const unmet = (options.features ?? []).filter((name) => !this.#met.has(name));
    if (unmet.length === 0 || this.#lines === 0) return;
    const others = `they have ${[...this.#met].map(show).join(", ") || "none"}`;
    const text = `--features names ${unmet.map(show).join(", ")}, which none of these records has (${others})`;
    if (printed === "all") throw new CommandError(text);
    await terminal.warn(text);
  }

  /** Fills `#row` from the record. */
  #sortIntoRow(): void {
    const { features, count } = this.scanner;
    this.#row.fill(undefined);
    for (let at = 0; at < count; at++) {
      const { slot, text } = features[at].owner;
      if (slot >= 0) this.#row[slot] = features[at];
      else if (!this.#context.options.features) {
        throw new FileError("CHANGED", `expected the features that were there at first, found ${show(text)} too`);
      }
    }
  }

  #features(): void {
    const out = this.#out;
    if (this.#slots) this.#sortIntoRow();
    const features = this.#slots ? this.#row : this.scanner.features;
    const count = this.#slots ? features.length : this.scanner.count;
    const start = out.size;
    for (let at = 0; at < count; at++) {
      const feature = features[at];
      if (feature === undefined) continue;
      out.words(feature.owner.key);
      this.#values(feature);
    }
    this.#enclose(start);
  }

  #featureLists(): void {
    const out = this.#out;
    const all = this.scanner.featureLists ?? [];
    const lists = this.#slots
      ? all.filter(({ owner }) => owner.slot >= 0).sort((a, b) => a.owner.slot - b.owner.slot)
      : all;
    const start = out.size;
    for (const { owner, steps } of lists) {
      out.words(owner.key);
      out.byte(OPEN_BRACKET);
      for (const [at, step] of steps.entries()) {
        if (at > 0) out.byte(COMMA);
        this.#values(step);
      }
      out.byte(CLOSE_BRACKET);
    }
    this.#enclose(start);
  }

  /** Makes an object of the members from `start` on. The first one's comma becomes the brace. */
  #enclose(start: number): void {
    const out = this.#out;
    if (out.size === start) out.byte(COMMA);
    out.memory[start] = OPEN_BRACE;
    out.byte(CLOSE_BRACE);
  }

  #values({ list, first, length }: ScannedValues): void {
    const out = this.#out;
    const isList = length !== 1 || !this.#isFlat;
    if (isList) out.byte(OPEN_BRACKET);
    for (let at = first, end = first + 2 * length; at < end; at += 2) {
      if (at > first) out.byte(COMMA);
      if (list === BYTES_LIST) this.#string(at);
      else if (list === FLOAT_LIST) this.#float(this.scanner.floats[at]);
      else this.#int64(at);
    }
    if (isList) out.byte(CLOSE_BRACKET);
  }

  #float(value: number): void {
    if (Number.isFinite(value)) this.#out.float(value, this.#isFlat);
    else this.#out.text(`"${value}"`);
  }

  #int64(at: number): void {
    const out = this.#out;
    const { words } = this.scanner;
    if (!this.#isFlat) out.byte(DOUBLE_QUOTE);
    out.int64(words[at], words[at + 1]);
    if (!this.#isFlat) out.byte(DOUBLE_QUOTE);
  }

  #string(at: number): void {
    const out = this.#out;
    const { bytes, words } = this.scanner;
    out.byte(DOUBLE_QUOTE);
    if (out.plain(bytes, words[at], words[at + 1], SPECIAL_IN_JSON)) {
      out.byte(DOUBLE_QUOTE);
    } else {
      out.size--;
      out.text(stringify(textOf(this.scanner.stringAt(at), this.#context.options.saveFiles)));
    }
  }

  #csvHeader(): void {
    this.#out.text(`${Array.from(this.#slots?.keys() ?? [], (name) => this.#cell(name)).join(",")}\n`);
  }

  #csvRow(): void {
    const out = this.#out;
    const start = out.size;
    this.#sortIntoRow();
    for (let slot = 0; slot < this.#row.length; slot++) {
      const feature = this.#row[slot];
      if (slot > 0) out.byte(COMMA);
      if (feature !== undefined && feature.length > 0) this.#csvValues(feature);
    }
    // Readers skip an empty line.
    if (out.size === start) out.text('""');
  }

  #csvValues(feature: ScannedValues): void {
    const out = this.#out;
    const { bytes, words, floats } = this.scanner;
    const { list, first, length } = feature;
    const start = out.size;
    if (length > 1) {
      this.#values(feature);
      out.text(this.#cell(out.cut(start)));
    } else if (list === FLOAT_LIST && !Number.isFinite(floats[first])) {
      out.text(String(floats[first]));
    } else if (list !== BYTES_LIST) {
      this.#values(feature);
    } else {
      const isSafe = words[first] < words[first + 1] && MAY_START_FORMULA[bytes[words[first]]] === 0;
      if (isSafe && out.plain(bytes, words[first], words[first + 1], SPECIAL_IN_CSV)) return;
      const text = textOf(this.scanner.stringAt(first), this.#context.options.saveFiles);
      out.text(this.#cell(typeof text === "string" ? text : stringify(text)));
    }
  }

  /** A file gets every character, and a terminal none that it would act on. */
  #cell(given: string): string {
    const { options, terminal } = this.#context;
    const text = terminal.isInteractive ? printable(given) : given;
    const safe = options.keepFormulas ? text : withoutFormula(text);
    if (safe.length > text.length) this.#formulas++;
    return safe === "" ? '""' : csvCell(safe);
  }
}
