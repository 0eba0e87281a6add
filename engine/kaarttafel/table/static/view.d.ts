// What the presenter and the renderer say to each other. `blocks.py` says what each part means.

export type Tone = "plain" | "good" | "bad" | "hint" | "goal" | "quiet";
export type Words = Record<string, string>;

export interface Card {
  card: string;
  corner?: string | null;
  label: string;
  note: string;
  marked?: boolean;
}

export interface Seat {
  name: string;
  title: string;
  held: number;
  shown: Card[];
  facts: string[];
  badge: string;
  turn: string;
  you: boolean;
  out: boolean;
  away?: boolean;
}

export interface Pile {
  label: string;
  shown: Card[];
  under: Card[];
}

export interface Button {
  action: string;
  label: string;
  args?: object;
  primary?: boolean;
  quick?: boolean;
  guarded?: boolean;
  enabled: boolean;
}

export type Value = string | number | boolean | null;

export type Felt = { type: "felt"; seats: Seat[]; piles: Pile[]; badges: string[]; clockwise: boolean };
export type Hand = { type: "hand"; label: string; shown: Card[]; select: "none" | "one" | "many" };
export type Grid = { type: "grid"; caption: string; head: string[]; rows: string[][] };
export type Tiles = { type: "tiles"; tiles: { label: string; figure: string; note: string; tone: Tone }[] };
export type Chart = {
  type: "chart";
  caption: string;
  points: { value: number; label: string; mark: string }[];
  scale: [top: number, bottom: number];
  steps: number;
  ends: [first: string, last: string];
};
export type Bar = {
  label: string;
  share: number;
  figure: string;
  note: string;
  tone: Tone;
  interval: [low: number, high: number] | null;
};
export type Bars = {
  type: "bars";
  caption: string;
  bars: Bar[];
  line: { value: number; label: string } | null;
  upright: boolean;
};
export type Fold = { type: "fold"; name: string; label: string; blocks: Block[]; open: boolean };
export type Panel = {
  type: "panel";
  style:
    | "box"
    | "columns"
    | "sheet"
    | "card"
    | "notice"
    | "sentence"
    | "pair"
    | "row"
    | "page"
    | "board"
    | "projected"
    | "invitation";
  slot?: string;
  blocks: Block[];
};
export type Link = { type: "link"; label: string; address: string; copy: string; qr: string[]; invites?: boolean };
export type Field = {
  type: "field";
  kind: "switch" | "choice" | "number" | "slider" | "text" | "lines" | "cards" | "file" | "files";
  name: string;
  label: string;
  value: Value;
  about: string;
  choices: [value: string, label: string][];
  limits: [low: number, high: number] | null;
  step?: number;
  deck: Card[];
  keys?: string[];
  placeholder?: string;
  enabled?: boolean;
  sends: string;
};

export type Block =
  | Felt
  | Hand
  | Grid
  | Tiles
  | Chart
  | Bars
  | Fold
  | Panel
  | Link
  | Field
  | { type: "status" }
  | { type: "buttons"; buttons: Button[]; small: boolean }
  | { type: "heading"; text: string }
  | { type: "text"; text: string; tone: Tone; lead: string }
  | { type: "lines"; items: string[]; log: boolean };

export interface Action {
  type: string;
  cards?: string[];
  fields?: Record<string, string | boolean>;
  changed?: string;
}

export interface Download {
  name: string;
  text: string;
}

export interface View {
  blocks: Block[];
  status: { text: string; tone: Tone };
  auto: { action: Action; pause: number } | null;
  download: Download | null;
  departure?: { address: string; action: Action } | null;
  storage?: { read_by: string[]; writes: Record<string, object>; persist: boolean } | null;
  solved: boolean;
  keep_input: boolean;
  scene?: string;
  place?: Place;
}

/** Only the presenter knows what is in a state. */
export type State = object;
export type Place = Record<string, string | number>;

export interface Visit {
  query: Record<string, string>;
  seed: number;
}

export interface Request {
  screen: string;
  lang?: string;
  setup?: { id?: string; fresh?: boolean; rooms?: Visited[] };
  visit?: Visit;
  state?: State | null;
  action?: Action;
  group?: State;
}

/** Only a screen that reads the group answers about it: its new form, if any, and whether the old was unreadable. */
export type GroupAnswer = { changed: State | null; refused: boolean };
export type Shown = { state: State; view: View; group?: GroupAnswer; error?: undefined; failed?: undefined };
export type Refused = { error: string; failed?: boolean; view?: undefined };
export type Answer = Shown | Refused;

/** The options of `mount`, as in docs/reference/table.md. */
export interface Mounting {
  request: Request;
  send: (request: Request) => Promise<Answer>;
  first?: Answer;
  provisional?: boolean;
  root?: string;
  keep?: string;
  visit?: Partial<Visit>;
  search?: string;
  onView?: (view: View) => void;
}

/** A room that this browser has a place in. */
export type Visited = { invitation: string; label: string; teaches?: boolean };

/** What a room sends. `re` is the number of the message that it answers, and after `ended` the socket closes. */
export interface Frame extends Partial<Visited> {
  re?: number;
  step?: number;
  view?: View;
  is_wanted?: boolean;
  error?: string;
  ended?: string;
  is_gone?: boolean;
}
