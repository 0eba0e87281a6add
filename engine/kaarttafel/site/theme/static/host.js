// Who answers the tables and the reports: here, the server of `kaarttafel serve`. The static export has a file of its own.
"use strict";

// The server sends a line at least every five seconds. An upload gets a millisecond more for every 20 bytes.
const SILENT_MS = 30_000;
// By this the devices behind one address take turns. It is new on every page, and is kept nowhere.
const HEADERS = { "Content-Type": "application/json", "X-Device": crypto.getRandomValues(new Uint32Array(2)).join("") };

globalThis.kaarttafelHost = {
  dashboards: true,
  rooms: true,
  failure: "no_connection",

  async present(request, site) {
    const response = await fetch(new URL(`api/table?lang=${request.lang}`, site.root), {
      method: "POST",
      headers: HEADERS,
      body: JSON.stringify(request),
    });
    return response.json();
  },

  async report(request, site, hear, signal) {
    const [connection, body] = [new AbortController(), JSON.stringify(request)];
    signal?.addEventListener("abort", () => connection.abort());
    let timer = setTimeout(() => connection.abort(), SILENT_MS + body.length / 20);
    try {
      const sending = { method: "POST", headers: HEADERS, body };
      const response = await fetch(new URL(`api/report?lang=${document.documentElement.lang}`, site.root), {
        ...sending,
        signal: connection.signal,
      });
      const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
      let rest = "";
      for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
        clearTimeout(timer);
        timer = setTimeout(() => connection.abort(), SILENT_MS);
        const lines = (rest + chunk.value).split("\n");
        rest = lines.pop() ?? "";
        const answers = lines.filter(Boolean).map((line) => JSON.parse(line));
        // A slow device skips the results that are already out of date. Frames have a pacing of their own.
        const newest = answers.map((line) => "result" in line).lastIndexOf(true);
        for (const [at, line] of answers.entries()) if (at >= newest || line.pause) hear(line);
      }
      if (rest) hear(JSON.parse(rest));
    } finally {
      clearTimeout(timer);
    }
  },

  // A path of the site as other devices reach it, with its QR code.
  async share(path, site) {
    const response = await fetch(new URL(`api/share?${new URLSearchParams({ path })}`, site.root));
    return response.json();
  },
};
