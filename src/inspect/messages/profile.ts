// What TensorFlow's profiler writes to a `.xplane.pb` file.

import { entryFor } from "../../files/collections.ts";
import type { XPlane, XSpace } from "../../messages/index.ts";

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

export function profileFacts({ planes, hostnames, errors, warnings }: XSpace): ProfileFacts {
  const totals = planes.flatMap(totalsOf).sort((a, b) => Number(b.picoseconds - a.picoseconds));
  return {
    hosts: hostnames,
    errors,
    warnings,
    planes: planes.map(({ name, lines }) => ({
      name,
      lines: lines.length,
      events: lines.reduce((sum, { events }) => sum + events.length, 0),
    })),
    events: totals.map(({ picoseconds, ...rest }) => ({ ...rest, time: Number(picoseconds) / 1e12 })),
  };
}
