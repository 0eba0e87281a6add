// What a report and the renderer say to each other. `json_forms.py` and `presenter.py` write it.

import type { Answer, Block, Download, Request, Tone } from "../../table/static/view.js";

export type Figure = { data: object[]; layout: object };
export type Shortcut = {
  label: string;
  press: Record<string, string>;
  note: string;
  removes: boolean;
  chosen: boolean | null;
};
export type Details = { type: "details"; label: string };
export type Shortcuts = { type: "shortcuts"; shortcuts: Shortcut[] };
export type PlotBlock = {
  type: "plot";
  title: string;
  alt: string;
  basis: string;
  traces: object[];
  layout: object;
  height: number;
};
export type Part = Block | Shortcuts | Details | PlotBlock | { type: "refusal"; text: string };

export interface Result {
  verdict: string;
  tone: Tone;
  blocks: Part[];
  summary: string;
  has_figures: boolean;
  raw_label: string;
  example: { heading: string; screen: string; setup: object } | null;
}

/** `stale` means that the result belongs to earlier settings. `query` is the end of a link to the present ones. */
export interface Status {
  running: boolean;
  stale: boolean;
  stopped: boolean;
  progress: number;
  query: string;
}

export interface Form {
  settings: Record<string, unknown>;
  drafts: Record<string, string>;
  controls: Part[];
  notice: Part[];
  query: string;
  address: string;
}

/** One line of an answer of `presenter.present`. */
export interface Line {
  form?: Form;
  result?: Result;
  progress?: number;
  pause?: number;
  query?: string;
  file?: Download;
  done?: boolean;
  error?: string;
  /** The error is that the host has no room just now. */
  busy?: boolean;
}

export interface Action {
  action: string;
  values?: Record<string, string>;
  [more: string]: unknown;
}

/** Resolves when the host has taken the action in, or with the reason why it did not. */
export type Act = (action: Action) => Promise<{ error?: string }>;

export interface ResultsOptions {
  lang: string;
  root: string;
  act: Act;
  /** Whether the page's address holds the settings. */
  hasLink: boolean;
  sendToTable: (request: Request) => Promise<Answer>;
  findPlotly: () => string | Promise<string>;
}

/** What `site/reports.py` puts in a page. */
export interface Embedded {
  request: { report: string; lang: string; query?: string; class_code?: string | null };
  first: Required<Pick<Line, "form" | "result" | "progress" | "query" | "done">>;
  root: string;
  keep?: string | null;
  has_link?: boolean;
  watched?: boolean;
}

/** Calls `hear` for each line, and rejects if the host is out of reach. */
export type Send = (request: object, hear: (line: Line) => void, signal?: AbortSignal) => Promise<void>;

declare global {
  interface Window {
    Plotly?: {
      react(node: HTMLElement, data: object[], layout: object, config: object): Promise<unknown>;
      purge(node: HTMLElement): void;
    };
    /** Each widget has a copy of its script, so what the charts of a page share is kept here. */
    kaarttafelCharts?: { plotly?: Promise<unknown>; turn: Promise<unknown> };
    /** The opening view of `/dashboards/NAME`, until Voilà has taken over. */
    kaarttafelOpening?: import("./page.js").ReportPage;
  }
}
