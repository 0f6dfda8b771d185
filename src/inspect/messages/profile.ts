// What TensorFlow's profiler writes to a `.xplane.pb` file.
import type { XPlane, XSpace } from "../../messages/index.ts";
import { entryFor } from "../records/tally.ts";
import type { RichCell, Row } from "../report/cells.ts";
import type { Summary } from "../report/summary.ts";
import { roughText } from "../report/wording.ts";

export interface ProfileFacts {
  hosts?: string[];
  errors?: string[];
  warnings?: string[];
  /** A plane is a host or a device, and a line is one of its threads or streams. */
  planes?: { name: string; lines: number; events: number }[];
  /** The longest first. `time` is the sum in seconds, with the events inside. */
  events?: { name: string; plane: string; count: number; time: number }[];
}

interface EventTotal {
  name: string;
  plane: string;
  count: number;
  picoseconds: bigint;
}

function timeCell(picoseconds: bigint): RichCell {
  return { json: Number(picoseconds) / 1e12, text: `${roughText(Number(picoseconds) / 1e9)} ms`, alignRight: true };
}

function totalsOf(plane: XPlane): EventTotal[] {
  const totals = new Map<string, EventTotal>();
  for (const line of plane.lines) {
    for (const { metadataId, data, durationPs } of line.events) {
      const name = plane.eventMetadata.get(metadataId)?.name ?? String(metadataId);
      const total = entryFor(totals, name, () => ({ name, plane: plane.name, count: 0, picoseconds: 0n }));
      total.count += data?.case === "numOccurrences" ? Number(data.value) : 1;
      total.picoseconds += durationPs;
    }
  }
  return [...totals.values()];
}

export function profileSummary({ planes, hostnames, errors, warnings }: XSpace): Summary {
  const planeRow = ({ name, lines }: XPlane): Row => ({
    name,
    lines: lines.length,
    events: lines.reduce((sum, { events }) => sum + events.length, 0),
  });
  const totals = planes.flatMap(totalsOf).sort((a, b) => Number(b.picoseconds - a.picoseconds));
  return {
    facts: { hosts: hostnames, errors, warnings },
    tables: [
      { name: "planes", rows: planes.map(planeRow) },
      { name: "events", rows: totals.map(({ picoseconds, ...rest }) => ({ ...rest, time: timeCell(picoseconds) })) },
    ],
  };
}
