// Who answers the tables: here, the server of `kaarttafel serve`. The static export has a file of its own.
"use strict";

globalThis.kaarttafelHost = {
  dashboards: true,
  failure: "no_connection",

  async present(request, site) {
    const response = await fetch(new URL(`api/table?lang=${request.lang}`, site.root), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
    });
    return response.json();
  },

  // A path of the site as other devices reach it, with its QR code.
  async share(path, site) {
    const response = await fetch(new URL(`api/share?${new URLSearchParams({ path })}`, site.root));
    return response.json();
  },
};
