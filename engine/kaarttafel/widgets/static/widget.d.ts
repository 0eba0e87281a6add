// What anywidget hands to a widget's script, and the channel that the script opens.

type Model = {
  // biome-ignore lint/suspicious/noExplicitAny: each widget knows the types of its own traits.
  get(name: string): any;
  on(event: string, listener: (message: { id: string; answer: never; file?: never }) => unknown): void;
};

export type Widget = {
  model: Model;
  el: HTMLElement;
  signal: AbortSignal;
  host: { getModel(reference: string): Promise<Model & { send(message: object): void }> };
};

// biome-ignore lint/suspicious/noExplicitAny: each request has its own kind of answer.
export type Channel = Model & { ask(request: object, patience?: number): Promise<any> };
