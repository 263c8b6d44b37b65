// The parts of the library's JSON that the page reads. `vfsheet schema` describes the whole.

/** Lines and columns count from 1, and columns count characters. */
export interface Place {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Fix extends Place {
  title: string;
  text: string;
}

export interface Highlight extends Place {
  role: string;
}

export interface Diagnostic extends Place {
  code: string;
  severity: "error" | "warning" | "advice";
  file: string;
  message: string;
  help: string;
  fixes: Fix[];
}

export interface Report {
  game?: string;
  diagnostics: Diagnostic[];
}

export interface Changes extends Report {
  /** As the command prints them, with no line wrapped. */
  text: string | null;
}

export interface Checked extends Report {
  sheets: { title: string; edition: number | null; says: string }[];
}

export interface Sentence {
  text: string;
  line: number;
  reading: "compiled" | "judged" | "text" | "unread";
  assumed: boolean;
  effects: { says: string }[];
}

export interface Part {
  name: string;
  line: number | null;
  says: string;
  points: number | null;
  sentences: Sentence[];
}

export interface Readings {
  title: string;
  file: string;
  parts: Part[];
}

export interface Menu {
  title: string;
  exclusive: boolean;
  choices: { id: string; label: string; words: string }[];
}

export interface Step {
  source: string;
  unit: string;
  says: string;
  why?: string;
}

export interface Guess {
  name: string;
  means: string;
  applies: boolean;
  others: { means: string; gives: string }[];
}

interface Worked extends Report {
  attack: string;
  working: string[];
  assumed: string[];
}

interface Ruled extends Worked {
  caveats: string[];
  steps: Step[];
  not_applied: Step[];
  rests_on: Guess[];
}

export interface Losses extends Ruled {
  dice: number;
  hit_on: number;
  losses: number[];
  mean_losses: number;
  tenacity: number;
  shaken: number;
  routs: number;
  after?: { shaken: number; routs: number }[];
}

export interface Side {
  wins: number;
  shaken: number;
  routs: number;
  mean_losses: number;
}

export interface Fight extends Ruled {
  attacker: Side;
  target: Side;
  draw: number;
  driven_off: number;
  answer: string[];
}

interface RosterFire extends Worked {
  hit: number;
}

interface RosterMelee extends Worked {
  first: string;
  attacker_hit: number;
  defender_hit: number;
}

interface Charge extends Worked {
  outcomes: { distance: number | null; fires: boolean; chance: number }[];
}

export type Odds = Losses | Fight | RosterFire | RosterMelee | Charge;

export interface PricePart {
  name: string;
  points: number;
}

export interface Matchup {
  against: string;
  inflicts: number;
  suffers: number;
  wins_charging: number;
  wins_charged: number;
}

export interface Estimate {
  fair: number;
  low: number;
  high: number;
  verdict: "cheap" | "fair" | "dear";
}

export type Worth = (Estimate | Record<keyof Estimate, null>) & {
  name: string;
  id: string;
  heading: string | null;
  points: number;
  list_price: string | null;
  carried_by: PricePart[];
  nearest: PricePart[];
  not_valued: string[];
  odds: Matchup[];
};

export interface Balance extends Report {
  units: Worth[];
  price_list: PricePart[];
  method: string;
  blind_to: string;
  rests_on: Guess[];
}
