import { FileError } from "../file-error.ts";
import type { ByteQueue } from "../io/byte-queue.ts";
import { badDeflate, HuffmanCode, MAX_CODE_BITS, TABLE_BITS } from "./huffman.ts";

const HISTORY_BYTES = 0x8000;
/** Output is handed over once it reaches here, 256 KiB past the history. */
const FLUSH_AT = 0x48000;
/** The longest match, and the word by which its copy may overshoot. */
const MATCH_ROOM = 258 + 8;
const END_OF_BLOCK = 256;
const LENGTH_CODE_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/** Why a step stopped. */
type Pause = "block" | "input" | "output";

/**
 * Decodes RFC 1951 from a queue. A header or symbol that the input cuts short is taken back and tried again when
 * more has come, so that a stream still being written gives everything it has so far.
 */
export class Inflater {
  readonly #queue: ByteQueue;
  readonly #output = new Uint8Array(FLUSH_AT + MATCH_ROOM);
  readonly #outputView = new DataView(this.#output.buffer);
  readonly #literals = new HuffmanCode();
  readonly #distances = new HuffmanCode();
  #input: DataView = this.#outputView;
  #bit = 0;
  #endBit = 0;
  #written = 0;
  #isLastBlock = false;
  #state: "header" | "stored" | "codes" = "header";
  #storedLeft = 0;
  #hasFixedCodes = false;
  /** Whether the newest block has given nothing so far. */
  #isBlockEmpty = false;
  /** Whether the input ended where a writer that flushes leaves it, with no last block. */
  endedAtFlush = false;

  constructor(queue: ByteQueue) {
    this.#queue = queue;
    queue.pad();
  }

  /** Decodes one deflate stream. Each chunk is valid until the next is asked for. */
  async *inflate(): AsyncGenerator<Uint8Array> {
    const queue = this.#queue;
    let sent = 0;
    this.#written = 0;
    this.#bit = 0;
    this.#state = "header";
    this.#isBlockEmpty = false;
    for (;;) {
      let pause: Pause;
      try {
        pause = this.#step(8 * queue.pos + (this.#bit & 7));
      } catch (error) {
        yield this.#output.subarray(sent, this.#written);
        throw error;
      }
      const isDone = pause === "block" && this.#isLastBlock;
      queue.pos = (this.#bit + (isDone ? 7 : 0)) >> 3;
      if (pause === "block" && !isDone) continue;
      if (this.#written > sent) yield this.#output.subarray(sent, this.#written);
      if (isDone) return;
      if (this.#written >= FLUSH_AT) {
        this.#output.copyWithin(0, this.#written - HISTORY_BYTES, this.#written);
        this.#written = HISTORY_BYTES;
      }
      sent = this.#written;
      if (pause === "input" && !(await queue.fill(queue.available + 1))) {
        queue.check();
        this.endedAtFlush = this.#isAtFlush();
        if (this.endedAtFlush) return;
        throw new FileError("TRUNCATED", "expected more compressed data, found the end of the file");
      }
    }
  }

  /**
   * A flush ends with an empty block. A sync flush writes all of it. TensorFlow's partial flush writes a fixed one,
   * and holds back those of its closing seven zero bits that do not fill a byte.
   */
  #isAtFlush(): boolean {
    const { available, bytes, pos } = this.#queue;
    if (!this.#isBlockEmpty) return false;
    if (this.#state === "header") return available === 0;
    const restIsZeros = available === 0 || (available === 1 && bytes[pos] >> (this.#bit & 7) === 0);
    return this.#state === "codes" && this.#hasFixedCodes && !this.#isLastBlock && restIsZeros;
  }

  #step(bit: number): Pause {
    const { bytes } = this.#queue;
    this.#bit = bit;
    this.#endBit = 8 * bytes.length;
    if (this.#input.buffer !== bytes.buffer) this.#input = new DataView(bytes.buffer);
    if (this.#state === "header" && !this.#header()) {
      this.#bit = bit;
      return "input";
    }
    const before = this.#written;
    const pause = this.#state === "stored" ? this.#stored(bytes) : this.#codes();
    if (this.#written > before) this.#isBlockEmpty = false;
    if (pause === "block") this.#state = "header";
    return pause;
  }

  /** Past the end of the input it gives anything, and `#isCut` says so. */
  #peek(): number {
    return this.#bit >= this.#endBit ? 0 : this.#input.getInt32(this.#bit >>> 3, true) >>> (this.#bit & 7);
  }

  #bits(count: number): number {
    const value = this.#peek() & ((1 << count) - 1);
    this.#bit += count;
    return value;
  }

  #isCut(): boolean {
    return this.#bit > this.#endBit;
  }

  /** Returns false if the input ends within the header. */
  #header(): boolean {
    this.#isLastBlock = this.#bits(1) === 1;
    const type = this.#bits(2);
    if (this.#isCut()) return false;
    if (type === 3) throw badDeflate("a block of no known type");
    if (type === 0) {
      this.#bit = (this.#bit + 7) & ~7;
      this.#storedLeft = this.#bits(16);
      const complement = this.#bits(16);
      if (this.#isCut()) return false;
      if ((this.#storedLeft ^ complement) !== 0xffff) throw badDeflate("a stored block whose two lengths differ");
    } else if (type === 2) {
      if (!this.#dynamicCodes()) return false;
    } else if (!this.#hasFixedCodes) {
      this.#literals.load(new Uint8Array(288).fill(8).fill(9, 144, 256).fill(7, 256, 280));
      this.#distances.load(new Uint8Array(32).fill(5));
      this.#hasFixedCodes = true;
    }
    this.#state = type === 0 ? "stored" : "codes";
    this.#isBlockEmpty = true;
    return true;
  }

  #dynamicCodes(): boolean {
    const literalCount = this.#bits(5) + 257;
    const distanceCount = this.#bits(5) + 1;
    const lengthCodeLengths = new Uint8Array(LENGTH_CODE_ORDER.length);
    for (const symbol of LENGTH_CODE_ORDER.slice(0, this.#bits(4) + 4)) lengthCodeLengths[symbol] = this.#bits(3);
    if (this.#isCut()) return false;
    if (literalCount > 286 || distanceCount > 30) throw badDeflate("a code with too many symbols");
    this.#hasFixedCodes = false;
    this.#literals.load(lengthCodeLengths);
    const lengths = new Uint8Array(literalCount + distanceCount);
    for (let at = 0; at < lengths.length; ) {
      const entry = this.#literals.table[this.#peek() & ((1 << TABLE_BITS) - 1)];
      const symbol = entry >> 4;
      this.#bit += entry & 15 || 1;
      const count = symbol < 16 ? 1 : symbol === 18 ? 11 + this.#bits(7) : 3 + this.#bits(symbol - 14);
      if (this.#isCut()) return false;
      if (entry === 0 || at + count > lengths.length || (symbol === 16 && at === 0)) {
        throw badDeflate("bad code lengths");
      }
      const length = symbol < 16 ? symbol : symbol === 16 ? lengths[at - 1] : 0;
      for (const stop = at + count; at < stop; at++) lengths[at] = length;
    }
    if (lengths[END_OF_BLOCK] === 0) throw badDeflate("a block with no code for its end");
    this.#literals.load(lengths.subarray(0, literalCount));
    this.#distances.load(lengths.subarray(literalCount));
    return true;
  }

  #stored(bytes: Uint8Array): Pause {
    const start = this.#bit >> 3;
    const count = Math.max(0, Math.min(this.#storedLeft, bytes.length - start, FLUSH_AT - this.#written));
    this.#output.set(bytes.subarray(start, start + count), this.#written);
    this.#written += count;
    this.#bit += 8 * count;
    this.#storedLeft -= count;
    if (this.#storedLeft === 0) return "block";
    return this.#written >= FLUSH_AT ? "output" : "input";
  }

  /** The hot loop. One unaligned load gives at least 25 bits, which is enough for a code and its extra bits. */
  #codes(): Pause {
    const input = this.#input;
    const output = this.#output;
    const outputView = this.#outputView;
    const literals = this.#literals.table;
    const distances = this.#distances.table;
    const endBit = this.#endBit;
    let bit = this.#bit;
    let written = this.#written;
    let pause: Pause | "fault" = "output";
    while (written < FLUSH_AT) {
      let word = input.getInt32(bit >>> 3, true) >> (bit & 7);
      let entry = literals[word & ((1 << TABLE_BITS) - 1)];
      if (entry === 0) entry = this.#literals.search(word) || (287 << 4) | MAX_CODE_BITS;
      let next = bit + (entry & 15);
      if (next > endBit) {
        pause = "input";
        break;
      }
      if (entry < END_OF_BLOCK << 4) {
        output[written++] = entry >> 4;
        bit = next;
        continue;
      }
      const lengthCode = (entry >> 4) - END_OF_BLOCK - 1;
      if (lengthCode < 0) {
        bit = next;
        pause = "block";
        break;
      }
      let length = lengthCode === 28 ? 258 : lengthCode + 3;
      if (lengthCode > 7 && lengthCode < 28) {
        const extra = (lengthCode >> 2) - 1;
        length = 3 + ((4 | (lengthCode & 3)) << extra) + ((word >> (entry & 15)) & ((1 << extra) - 1));
        next += extra;
      }
      word = input.getInt32(next >>> 3, true) >> (next & 7);
      entry = distances[word & ((1 << TABLE_BITS) - 1)];
      if (entry === 0) entry = this.#distances.search(word) || (31 << 4) | 1;
      next += entry & 15;
      const distanceCode = entry >> 4;
      let distance = distanceCode + 1;
      if (distanceCode > 3) {
        const extra = (distanceCode >> 1) - 1;
        word = input.getInt32(next >>> 3, true) >> (next & 7);
        distance = 1 + ((2 | (distanceCode & 1)) << extra) + (word & ((1 << extra) - 1));
        next += extra;
      }
      if (next > endBit || distance > written || lengthCode > 28 || distanceCode > 29) {
        pause = next > endBit ? "input" : "fault";
        break;
      }
      bit = next;
      const stop = written + length;
      if (distance < 4) {
        for (; written < stop; written++) output[written] = output[written - distance];
      } else {
        for (; written < stop; written += 4) {
          outputView.setInt32(written, outputView.getInt32(written - distance, true), true);
        }
      }
      written = stop;
    }
    this.#bit = bit;
    this.#written = written;
    if (pause === "fault") throw badDeflate("a code or a distance that stands for nothing");
    return pause;
  }
}
