// What anywidget hands to a widget's script, and what the scripts of a dashboard share.

export type Model<Traits, Message = never> = {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  save_changes(): void;
  on(event: string, listener: (message: Message, buffers: DataView<ArrayBuffer>[]) => void): void;
  send(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
};

export type Figure = { data: object[]; layout: object };

export type PlotlyLibrary = {
  react(node: HTMLElement, data: object[], layout: object, config: object): Promise<unknown>;
  purge(node: HTMLElement): void;
};

/** What a reader did in the opening view: see `opening.py`. */
export type Change = { key: string; value: string };

/** The detail of the event `kt-live`, by which a dashboard says that its kernel can take over. */
export type Live = { replay(changes: Change[]): Promise<void> };

declare global {
  interface Window {
    Plotly?: PlotlyLibrary;
    /** Each widget has a copy of its script, so what the charts of a page share is kept here. */
    kaarttafelCharts?: { plotly?: Promise<unknown>; turn: Promise<unknown> };
  }
}
