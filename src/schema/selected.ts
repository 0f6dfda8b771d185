// The type of what `select` reads.
import type { Message, Oneof } from "../wire/types.ts";

type FirstStep<Path> = Path extends `${infer First}.${string}` ? First : Path;
type After<Path, Step> = Path extends `${Step & string}.${infer Rest}` ? Rest : never;
type CaseOf<Value> = Value extends Oneof ? Value["case"] : never;

type Inside<Value, Path extends string> = Value extends undefined
  ? undefined
  : Value extends (infer Item)[]
    ? Selected<Item, Path>[]
    : Value extends Map<infer Key, infer Item>
      ? Map<Key, Selected<Item, Path>>
      : Selected<Value, Path>;

type Step<Value, Name, Path extends string> = Name extends Path ? Value : Inside<Value, After<Path, Name>>;

type Members<Value, Path extends string> = Value extends Oneof
  ? Value["case"] extends FirstStep<Path>
    ? { case: Value["case"]; value: Step<Value["value"], Value["case"], Path> }
    : never
  : undefined;

type IsNamed<T, Name extends keyof T, Path> = [Extract<Name | CaseOf<T[Name]>, FirstStep<Path>>] extends [never]
  ? never
  : Name;

/** The part of a message that lies on these paths. For paths that are not literals, any field may be missing. */
export type Selected<T, Path extends string> = Message &
  (string extends Path
    ? Partial<T>
    : string extends keyof T
      ? T
      : {
          [Name in keyof T as IsNamed<T, Name, Path>]: Name extends Path
            ? T[Name]
            : [CaseOf<T[Name]>] extends [never]
              ? Step<T[Name], Name, Path>
              : Members<T[Name], Path>;
        });
