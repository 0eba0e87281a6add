// Serves one version of the site from this device's store. The export puts Workbox in front of this script.
//
// A page names the revision of every file that it loads, and the store keeps files by revision. So a page never gets
// a file of another version, whichever service worker is in charge. This one decides only which version a page opens in.

import { Download, EXPORTED, openStore, storeName, Trouble, wholeBookKey } from "./download.js";

/** TypeScript cannot know a service worker's globals and a page's in one project. @type {any} */
const scope = self;
const { routing, strategies } = scope.workbox;
const ROOT = new URL(".", location.href).href;
const NETWORK_SECONDS = 10;

/** The file that an address stands for, as a web server would find it. @param {string} address */
function nameOf(address) {
  const [path] = address.split(/[?#]/);
  const name = path.startsWith(ROOT) ? path.slice(ROOT.length).replace(/(^|\/)$/, "$1index.html") : "";
  return [name, `${name}.html`].find((known) => Object.hasOwn(EXPORTED.files, known));
}

/** @param {string} address */
function downloadOf(address) {
  const name = /** @type {string} */ (nameOf(address));
  const revision = name.endsWith(".html") ? null : new URL(address).searchParams.get("v");
  const isOther = revision && revision !== EXPORTED.files[name].revision;
  return isOther ? new Download(ROOT, name, { revision }) : new Download(ROOT, name);
}

const network = new strategies.NetworkOnly({ networkTimeoutSeconds: NETWORK_SECONDS });

class StoreFirst extends strategies.Strategy {
  constructor() {
    super({ cacheName: storeName(ROOT) });
  }

  /** @param {Request} request @param {any} handler */
  async _handle(request, handler) {
    const download = downloadOf(request.url);
    const kept = await handler.cacheMatch(download.address).catch(() => null);
    if (kept) return kept;
    try {
      // The reader sees nothing while a page is on its way, so it gets only this try and the one below.
      const bytes = await download.fetch(undefined, download.isPage ? [] : undefined);
      handler.waitUntil(download.store(bytes).catch(() => {}));
      return download.response(bytes);
    } catch (error) {
      // The web space may want a login, or change what it serves. That is passed on, and not kept.
      if (!(error instanceof Trouble && error.reason === "outdated"))
        return network.handle({ request, event: handler.event });
      if (download.isPage) return handler.fetch(new Request(request.url, { cache: "no-cache", redirect: "manual" }));
      // The page that asks cannot be completed any more. When it reloads, it comes whole in the new version.
      if (nameOf(request.referrer)) await (await openStore(ROOT)).delete(downloadOf(request.referrer).address);
      throw error;
    }
  }
}

/** A script's own `Download` sees to the store itself, and shows its progress. @param {{ request: Request }} asked */
const isOurs = ({ request }) =>
  nameOf(request.url) && !(request.destination === "" && request.mode !== "navigate" && request.url.includes("?v="));

routing.registerRoute(isOurs, new StoreFirst());

routing.setCatchHandler(async (/** @type {{ request: Request }} */ { request }) => {
  if (request.mode !== "navigate") return Response.error();
  const wishes = [nameOf(request.url)?.split("/")[0], navigator.language.slice(0, 2), "en"];
  const notice = wishes.map((lang) => `${lang}/offline.html`).find((name) => name in EXPORTED.files);
  const download = new Download(ROOT, /** @type {string} */ (notice));
  const kept = await (await openStore(ROOT)).match(download.address);
  // It stands in for a page in any folder.
  const page = (await kept?.text())?.replace("<head>", `<head><base href="${download.address}">`);
  return page ? new Response(page, { headers: kept?.headers }) : Response.error();
});

/** It stops at the first failure, and throws that. @param {Iterable<string>} names */
async function keepAll(names) {
  const waiting = [...new Set(names)];
  /** @type {unknown[]} */
  const failures = [];
  const work = async () => {
    for (let name = waiting.shift(); name && !failures.length; name = waiting.shift())
      await new Download(ROOT, name).keep().catch((error) => failures.push(error));
  };
  await Promise.all([work(), work(), work()]);
  if (failures.length) throw failures[0];
}

/** What comes with any page of an edition: its scripts and styles, search, and the way in. @param {string} lang */
const frameOf = (lang) => Object.keys(EXPORTED.files).filter((name) => EXPORTED.files[name].with?.includes(lang));

/** Whether at most one page of this copy is open. */
async function isAlone() {
  /** @type {{ url: string }[]} */
  const pages = await scope.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.filter(({ url }) => nameOf(url)).length <= 1;
}

/** A new version first gets its own copy of all that was kept. If the line fails, the old version stays. */
async function install() {
  if (!scope.registration.active) return;
  const kept = (await (await openStore(ROOT)).keys()).map(({ url }) => url);
  const names = kept.flatMap((address) => nameOf(address) ?? []);
  const frames = names.flatMap((name) => name.match(/^(\w+)\/_static\//)?.[1] ?? []);
  const wanted = [...names, ...[...new Set(frames)].flatMap(frameOf)];
  await keepAll(kept.includes(wholeBookKey(ROOT)) ? Object.keys(EXPORTED.files) : wanted).catch((error) => {
    // With no room for two versions, waiting would keep the reader on the old one for good.
    if (error.reason !== "full") throw error;
  });
}

/** Files of other versions go once no page can need them. */
async function prune() {
  if (scope.registration.installing || scope.registration.waiting || !(await isAlone())) return;
  const store = await openStore(ROOT);
  for (const { url } of await store.keys()) {
    const name = nameOf(url);
    const isCurrent = name && url === new Download(ROOT, name).address;
    if (!isCurrent && url !== wholeBookKey(ROOT)) await store.delete(url);
  }
}

/** @param {{ page: string, lang: string, used: string[] }} visit */
async function keepVisit({ page, lang, used }) {
  await prune();
  const [name, ...loaded] = [page, ...used].map(nameOf);
  // The engine's files are kept by whoever loads them.
  const rest = loaded.flatMap((one) => (one && !EXPORTED.files[one].packed && !one.startsWith("engine/") ? one : []));
  if (name) await keepAll([...rest, name, ...frameOf(lang)]);
  if (await (await openStore(ROOT)).match(wholeBookKey(ROOT))) await keepAll(Object.keys(EXPORTED.files));
}

/** @param {any} message */
async function answer(message) {
  if (message.type === "contents") return EXPORTED;
  if (message.type === "visited" && message.version === EXPORTED.version) await keepVisit(message).catch(() => {});
  if (message.type === "take_over" && (!message.ifAlone || (await isAlone()))) await scope.skipWaiting();
  return EXPORTED.version;
}

scope.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
scope.addEventListener("message", (/** @type {any} */ event) =>
  event.waitUntil(answer(event.data).then((reply) => event.ports[0]?.postMessage(reply))),
);
scope.workbox.core.clientsClaim();
