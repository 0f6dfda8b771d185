import { entryFor } from "../../files/collections.ts";
import type { RunFacts } from "../../inspect/explore/logs.ts";
import { compareNames } from "../../inspect/explore/order.ts";
import { shorten } from "../../inspect/wording.ts";
import { printable } from "../../reflect/printable.ts";
import { html } from "../dom.ts";
import { colorClass } from "../picture.ts";
import type { Ask } from "../worker/connection.ts";

/** More lines in one chart cannot be told apart, so further runs start out hidden. */
const CHOSEN_AT_FIRST = 20;

/** The runs, and how the user wants to see them. All views of the logs share it. */
export class Board {
  readonly ask: Ask;
  smoothing = 0;
  isLog = false;
  matchesTag = (_tag: string): boolean => true;
  #runs = new Map<string, RunFacts>();
  /** A run keeps its colour when others come or go. */
  readonly #states = new Map<string, { color: number; isChosen: boolean }>();

  constructor(ask: Ask) {
    this.ask = ask;
  }

  get runs(): RunFacts[] {
    return [...this.#runs.values()];
  }

  set runs(runs: readonly RunFacts[]) {
    this.#runs = new Map(runs.map((run) => [run.name, run]));
    for (const { name } of runs) this.#stateOf(name);
  }

  get chosenRuns(): RunFacts[] {
    return this.runs.filter(({ name }) => this.isChosen(name));
  }

  isChosen(run: string): boolean {
    return this.#stateOf(run).isChosen;
  }

  choose(run: string, isChosen: boolean): void {
    this.#stateOf(run).isChosen = isChosen;
  }

  /** The sorted tags of one kind that some runs have, and that pass the filter. */
  tagsOf(kind: "scalars" | "images" | "text", runs = this.chosenRuns): string[] {
    const tags = new Set(runs.flatMap((run) => [...run[kind].keys()]));
    return [...tags].filter(this.matchesTag).sort(compareNames);
  }

  readonly colorOf = (run: string): string => colorClass(this.#stateOf(run).color);

  /** A run's name with its colour, shortened to some length. */
  readonly labelOf = (run: string, length = Number.POSITIVE_INFINITY): HTMLElement => {
    const label = printable(this.#runs.get(run)?.label ?? run);
    return html("span", { class: `run ${this.colorOf(run)}` }, shorten(label, length));
  };

  #stateOf(run: string): { color: number; isChosen: boolean } {
    const { size } = this.#states;
    return entryFor(this.#states, run, () => ({ color: size, isChosen: size < CHOSEN_AT_FIRST }));
  }
}
