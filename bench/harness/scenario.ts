import type { Lab } from './lab.js';

/** One piece of work that several contenders do. Register it in `scenarios/index.ts`. */
export interface Scenario {
  title: string;
  /** The default for `--size`, and what it counts. */
  size: [number, string];
  contenders: string[];
  /** Contenders that run only when `--only` names them. */
  extras?: string[];
  /** Contenders that get a column, in which the others' rates are given as multiples of theirs. */
  baselines?: string[];
  /** The default for `--runs`, if not 3. */
  runs?: number;
  /** Starts the site. Not timed. */
  open(size: number, lab: Lab): Promise<Trial>;
}

export interface Trial {
  /** One run. Throws if what the contender delivered is wrong. */
  run(contender: string): Promise<Outcome>;
  close(): Promise<void>;
}

export interface Outcome {
  pages: number;
  seconds: number;
  /** Absent on a system that does not report it. */
  peakBytes?: number;
  /** Shown in the table. */
  note?: string;
}
