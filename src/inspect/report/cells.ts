// Each value of a summary has two forms: an exact one for --json, and a readable one.
import { scalarJson } from "../../reflect/json/to-json.ts";
import type { JsonValue } from "../../wire/types.ts";
import { countText, roughText, shapeText, sizeText } from "./wording.ts";

export interface RichCell {
  json: JsonValue;
  text: string;
  alignRight?: boolean;
  /** Shown in full, however long. */
  keepWhole?: boolean;
}

/** A number is a count. Undefined is left out. */
export type Cell = string | number | bigint | string[] | RichCell | undefined;
export type Row = Record<string, Cell>;

export function richCell(cell: Exclude<Cell, undefined>): RichCell {
  if (typeof cell === "string") return { json: cell, text: cell };
  if (typeof cell !== "object") return { json: scalarJson(cell), text: countText(cell), alignRight: true };
  return Array.isArray(cell) ? { json: cell, text: cell.join(", ") } : cell;
}

export function sizeCell(bytes: number): RichCell {
  return { json: bytes, text: sizeText(bytes), alignRight: true };
}

export function shapeCell(shape: number[] | undefined): RichCell {
  return { json: shape ?? null, text: shapeText(shape) };
}

export function measureCell(value: number): RichCell {
  return { json: scalarJson(value), text: roughText(value), alignRight: true };
}

/** The least and the greatest of the values so far. */
export class Span<T extends number | bigint = number> {
  min: T | undefined;
  max: T | undefined;

  add(value: T): void {
    if (this.min === undefined || value < this.min) this.min = value;
    if (this.max === undefined || value > this.max) this.max = value;
  }

  cell(text: (value: T) => string = countText): RichCell | undefined {
    const { min, max } = this;
    if (min === undefined || max === undefined) return undefined;
    const ends = new Set([text(min), text(max)]);
    return { json: { min: scalarJson(min), max: scalarJson(max) }, text: [...ends].join(" to ") };
  }
}
