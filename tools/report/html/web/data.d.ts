// The JSON that the C++ beside this folder writes into a page. Times are seconds since the JVM started, and
// sizes are bytes, unless a name says otherwise.

export type Unit = "count" | "ms" | "s" | "bytes" | "bytes_per_s" | "share";
export type Pairs = [x: number, y: number][];

export interface Figure {
  key: string;
  label: string;
  unit: Unit;
}

export interface Finding {
  severity: "trouble" | "warning" | "note";
  title: string;
  evidence: string;
  flags: string;
  effect: string;
  time: number | null;
}

export type Worker = [startMs: number, copyingMs: number, stealingMs: number, terminationMs: number];

export interface Pause {
  id: number;
  kind: string;
  cause: string;
  start: number;
  ms: number;
  evacuation_failed?: true;
  upgraded?: true;
  used?: [before: number, after: number];
  eden?: number;
  /** How many workers it had. */
  threads?: number;
  /** Milliseconds that add up to the pause, by the keys of pause_steps.js. */
  steps?: Record<string, number>;
  copied?: number;
  promoted?: number;
  predicted_ms?: number;
  reason?: string;
  workers?: Worker[];
}

/** The means over all pauses of one kind. */
export interface UsualPause
  extends Required<Pick<Pause, "ms" | "steps" | "copied" | "promoted" | "used" | "eden" | "threads">> {
  count: number;
}

export interface Lane {
  name: string;
  spans: [start: number, end: number][];
}

export interface Trace {
  start: number;
  end: number;
  used: Pairs;
  committed: Pairs;
  live: Pairs;
  marking_threshold: Pairs;
  generations: [time: number, eden: number, survivor: number, old: number, humongous: number][];
  lanes: Lane[];
  thinned: boolean;
  pause_count: number;
  pauses: Pause[];
  /** By kind. */
  usual: Record<string, UsualPause>;
  /** Those that `pauses` lacks, as start and milliseconds. */
  other_full_gcs: Pairs;
  all_full_gcs: boolean;
  /** The share of pauses, and the milliseconds that they stay within. */
  percentiles: Pairs;
  kinds: [kind: string, count: number, totalMs: number, longestMs: number][];
  /** The window in milliseconds, and the share. */
  utilisation: Pairs;
  utilisation_with_stalls: Pairs;
}

export type RegionKind =
  | "empty_uncommitted"
  | "empty_committed"
  | "tlab"
  | "gclab"
  | "plab"
  | "shared"
  | "mixed"
  | "humongous_start"
  | "humongous_continuation"
  | "collection_set"
  | "trash"
  | "pinned"
  | "pinned_collection_set"
  | "pinned_humongous_start";

export interface Film {
  regions: number;
  region_size: number;
  /** Each frame's time, and its status word of region-sampling protocol 2. */
  frames: [time: number, status: number][];
  thinned: boolean;
  /** Base64 of a zlib stream: ten bytes for each run of equal regions, of which the second indexes `kinds`. */
  cells: string;
  kinds: RegionKind[];
  g1: boolean;
  /** The collector's own name for its regions, and for each kind that it has. */
  words?: { unit: string; kinds: Partial<Record<RegionKind, string>> };
  /** For each frame of a heap of spaces, in KiB: used and capacity of eden, from, to and old. */
  spaces?: number[][];
}

/** Each frame comes before its callees. */
export type FlameFrame = [depth: number, name: string, ...totals: number[]];

export interface Curve {
  name: string;
  points: Pairs;
}

/** In each list, the first curve is the simulated one. */
export interface Survival {
  by_age: Curve[];
  over_time: Curve[];
  /** Beside a real log. */
  kept: Curve[];
  /** Otherwise an age is a place in eden. */
  ages_in_cycles?: true;
}

export interface Table {
  title: string;
  hint: string;
  columns: { label: string; unit?: Unit; signed?: boolean }[];
  rows: (string | number | null | { text: string; order: number; detail?: string })[][];
}

interface Heading {
  title: string;
  subtitle: string;
  version: string;
  notes: string[];
}

export interface RunPage extends Heading {
  kind: "run";
  flags: string;
  figures: Figure[];
  summary: { outcome: string } & Record<string, number | null>;
  findings: Finding[];
  /** Of a real run, in place of the outcome. */
  answer?: string[];
  trace: Trace;
  /** By kind, where the collector has names of its own. */
  pause_names: Record<string, string>;
  film: Film;
  survival: Survival;
  flame: { measures: string[]; frames: FlameFrame[] };
}

export interface Ranged {
  value: number;
  low?: number;
  high?: number;
}

export interface ComparedRun {
  name: string;
  role: "logged" | "reproduced" | "changed";
  flags: string;
  out_of_memory: boolean;
  pause_goal_ms: number | null;
  figures: Record<string, Ranged>;
  trace: Trace;
}

export interface ComparisonPage extends Heading {
  kind: "comparison";
  answer: string[];
  severity: Finding["severity"] | "fine";
  figures: Figure[];
  runs: ComparedRun[];
}

export interface CollectorsPage extends Heading {
  kind: "collectors";
  answer: string[];
  severity: Finding["severity"];
  table: Table;
  flags: [collector: string, flags: string][];
}

export interface JudgementPage extends Heading {
  kind: "judgement";
  overall: Table;
  rules: Table[];
  hotspot: Table;
}

export interface SurvivalPage extends Heading {
  kind: "survival";
  answer: string[];
  tables: Table[];
  survival: Survival;
}

export interface SweepPoint {
  number: number;
  /** Its position in each axis's values. */
  at: number[];
  flags: string;
  status: string;
  note: string;
  front: boolean;
  meets_goal: boolean;
  /** The requirements that it does not meet. */
  misses: string[];
  /** By figure: the mean over the seeds, and where they differ, its 80% confidence interval. */
  means: (number | null)[];
  intervals: ([low: number, high: number] | null)[];
}

export interface SweepPage extends Heading {
  kind: "sweep";
  answer: string[];
  axes: { name: string; values: string[] }[];
  figures: Figure[];
  minimize: number;
  front_figures: [heap: number, pause: number, cpu: number];
  points: SweepPoint[];
  best: number | null;
  effects: Table;
}

export interface DiffPage extends Heading {
  kind: "diff";
  answer: string[];
  measures: { name: string; base: number; current: number; tables: Table[] }[];
  /** Two totals for each measure: before and after. */
  frames: FlameFrame[];
}

export interface RegionsPage extends Heading {
  kind: "regions";
  chosen_time: number;
  used: Pairs;
  live: Pairs;
  committed: Pairs;
  film: Film;
}

export type Page =
  | RunPage
  | CollectorsPage
  | ComparisonPage
  | JudgementPage
  | SurvivalPage
  | SweepPage
  | DiffPage
  | RegionsPage;

declare global {
  const Chart: typeof import("chart.js").Chart;
}
