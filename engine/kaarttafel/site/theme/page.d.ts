// What the scripts of a page share. They are plain scripts, not modules, since a browser refuses a module in a book
// that is opened from disk.

type TableRequest = import("../../table/static/view.js").Request;
type TableAnswer = import("../../table/static/view.js").Answer;
type ReportLine = import("../../reports/static/report.js").Line;
type Root = Pick<Site, "root">;
type Shared = { address?: string; qr?: string[] };

interface Site {
  /** The whole address of the root, ending in a slash. */
  root: string;
  lang: string;
  /** The most bytes that a request may have. */
  limit: number;
  say(key: string, values?: Record<string, string | number>): string;
}

/** Each kind of host has its own `host.js`. A book from plain Jupyter Book has only `tableSource`. */
declare var kaarttafelHost: {
  dashboards?: boolean;
  rooms?: boolean;
  failure?: string;
  tableSource?: string;
  start?(site: Site): void;
  report?(
    request: { report?: string },
    site: Root,
    hear: (line: ReportLine) => void,
    signal?: AbortSignal,
  ): Promise<void>;
  present?(request: TableRequest, site: Root): Promise<TableAnswer>;
  share?(path: string, site: Site): Promise<Shared>;
  /** An address for `plotly.min.js`, where the host sees to its download. */
  findPlotly?(): Promise<string>;
};

// What Sphinx's `language_data.js` and our `passages.js` give the search page.
declare const Stemmer: new () => { stemWord(word: string): string };
declare const stopwords: string[];
type Passage = {
  address: string;
  page: string;
  title: string;
  text: string;
  class_text: string | null;
  found_by: string;
  aside: boolean;
};
declare const searchable: { passages: Passage[]; alike: string[][] };
