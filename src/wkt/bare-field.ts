import type { JsonForm } from "../wire/index.ts";

/**
 * The JSON form of a message that is written as the value of its only field.
 * @__NO_SIDE_EFFECTS__
 */
export function bareField<T>(name: keyof T & string): JsonForm<T> {
  return {
    toJson: (message, context) => context.field(name, message[name]),
    fromJson: (json, context) => ({ [name]: context.field(name, json) }) as T,
  };
}
