// What the scripts of the export share.

export type Entry = {
  /** A file's CRC-32, or for a page the site's version. */
  revision: string;
  size?: number;
  /** The size of its twin `NAME.gz`, if it has one. */
  packed?: number;
  /** The editions with whose first page it is kept. */
  with?: string;
};
export type Exported = { version: string; files: Record<string, Entry> };
export type Reason = "connection" | "missing" | "damaged" | "outdated" | "full" | "too_old" | "no_start";

export interface Python {
  unpackArchive(archive: ArrayBuffer, format: "zip"): void;
  pyimport(name: string): { start(helpers: object): Engine };
}
/** See `answering.py`. */
export type Engine = Record<string, (...values: (string | number)[]) => string>;

export type Notice = { text: string; share?: number; buttons?: [label: string, press: () => void][] };

declare global {
  /** `guard.js`, which stands in every page. */
  var kaarttafelGuard: {
    isTooOld: boolean;
    words: Record<string, string>;
    /** Shows the page's one notice, or hides it. */
    tell(notice: Notice | null): void;
  };
}
