import { checkOptions, checkOptionTypes } from "../../options/checks.ts";
import { writeOneOf } from "../../wire/encode.ts";
import { refuseValue } from "../../wire/errors.ts";
import { checkCodecArgument } from "../../wire/fields.ts";
import type { Codec, EncodeOptions, Message } from "../../wire/types.ts";
import { Writer } from "../../wire/writer.ts";
import { type WriteRecordsOptions, writeRecords } from "./write-records.ts";

/** The options of `writeRecords` and those of `encode`. */
export interface WriteMessagesOptions extends WriteRecordsOptions, EncodeOptions {}

type Encode<T> = (message: T) => Uint8Array;

function* encodeEach<T>(messages: Iterable<T>, encode: Encode<T>): Generator<Uint8Array> {
  for (const message of messages) yield encode(message);
}

/** Not a generator, which could not pass an abort on to the source while it waits for a message. */
function encodeAsTheyCome<T>(messages: AsyncIterable<T>, encode: Encode<T>): AsyncIterable<Uint8Array> {
  return {
    [Symbol.asyncIterator]() {
      const source = messages[Symbol.asyncIterator]();
      async function close(): Promise<IteratorResult<Uint8Array>> {
        await source.return?.();
        return { done: true, value: undefined };
      }
      async function next(): Promise<IteratorResult<Uint8Array>> {
        const step = await source.next();
        try {
          return step.done ? step : { done: false, value: encode(step.value) };
        } catch (error) {
          await close();
          throw error;
        }
      }
      return { next, return: close };
    },
  };
}

/** A TFRecord file of these messages, as a stream. It takes and encodes each only as the stream is read. */
export function writeMessages<T extends Message>(
  codec: Codec<T>,
  messages: AsyncIterable<T> | Iterable<T>,
  options: WriteMessagesOptions = {},
): ReturnType<typeof writeRecords> {
  checkCodecArgument(codec);
  checkOptions(options);
  checkOptionTypes(options, { deterministic: "boolean", allowPartial: "boolean" });
  const writer = new Writer(options);
  let index = 0;

  // One buffer serves all the messages, since `writeRecords` copies each record before it asks for the next.
  function encode(message: T): Uint8Array {
    writer.reset(options);
    writeOneOf(writer, codec, message, index++);
    return writer.view();
  }

  if (Symbol.asyncIterator in Object(messages)) {
    return writeRecords(encodeAsTheyCome(messages as AsyncIterable<T>, encode), options);
  }
  if (!(Symbol.iterator in Object(messages))) refuseValue("messages", "an array or another iterable", messages);
  return writeRecords(encodeEach(messages as Iterable<T>, encode), options);
}
