import { Span } from "../../inspect/report.ts";
import { countText, roughText } from "../../inspect/wording.ts";

const ROWS = 8;
const LABEL_CHARS = 11;
/** A Braille character is a grid of dots, two wide and four high. These are their bits, by column and row. */
const DOTS = [
  [0x01, 0x02, 0x04, 0x40],
  [0x08, 0x10, 0x20, 0x80],
];

export interface Point {
  step: bigint;
  value: number;
}

/** Where a value lies between two others, as one of `count` places. Halves keep the difference from overflowing. */
function placeOf(value: number, from: number, to: number, count: number): number {
  const share = (value / 2 - from / 2) / (to / 2 - from / 2);
  return Math.round((Number.isFinite(share) ? share : 0.5) * (count - 1));
}

function drawLine(grid: number[][], [fromX, fromY]: number[], [toX, toY]: number[]): void {
  const length = Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY), 1);
  for (let at = 0; at <= length; at++) {
    const x = Math.round(fromX + ((toX - fromX) * at) / length);
    const y = Math.round(fromY + ((toY - fromY) * at) / length);
    grid[y >> 2][x >> 1] |= DOTS[x & 1][y & 3];
  }
}

/** A curve with its axes, in lines of at most `columns`. It leaves a gap at a value that is not finite. */
export function chartLines(points: readonly Point[], columns: number): string[] {
  const [steps, values] = [new Span<bigint>(), new Span()];
  for (const { step, value } of points) {
    steps.add(step);
    if (Number.isFinite(value)) values.add(value);
  }
  const { min: first = 0n, max: last = 0n } = steps;
  const { min: low, max: high } = values;
  if (low === undefined || high === undefined || points.length < 2) return [];

  const width = Math.max(10, columns - LABEL_CHARS - 3);
  const grid = Array.from({ length: low === high ? 1 : ROWS }, () => new Array<number>(width).fill(0));
  let previous: number[] | undefined;
  for (const [at, { step, value }] of points.entries()) {
    // A program that never sets the step logs every point at 0.
    const [position, end] = first === last ? [at, points.length - 1] : [Number(step - first), Number(last - first)];
    const dot = [placeOf(position, 0, end, 2 * width), placeOf(value, high, low, 4 * grid.length)];
    // A step that goes back is a restarted run, whose curve does not join the old one.
    if (Number.isFinite(value)) drawLine(grid, previous && previous[0] <= dot[0] ? previous : dot, dot);
    previous = Number.isFinite(value) ? dot : undefined;
  }

  const lines = grid.map((cells, row) => {
    const label = row === 0 ? roughText(high) : row === grid.length - 1 ? roughText(low) : "";
    const curve = cells.map((bits) => (bits ? String.fromCharCode(0x2800 + bits) : " ")).join("");
    return `${label.padStart(LABEL_CHARS)} ${label ? "┤" : "│"}${curve}`.trimEnd();
  });
  const margin = " ".repeat(LABEL_CHARS + 1);
  const start = `step ${countText(first)} `;
  return [
    ...lines,
    `${margin}└${"─".repeat(width)}`,
    `${margin} ${start}${countText(last).padStart(width - start.length)}`,
  ];
}
