// Getting a file of the export: from this device's store, or else from the web space, whole and of the right version.
// The page, the engine's worker and the service worker all use this, and share the store.

/** @import { Entry, Exported, Reason } from "./export.js" */

/** The export fills this in for each script: its version, and the files that the script may ask for. */
export const EXPORTED = /** @type {Exported} */ ({});

const FALTER_MS = 5000;
const STALL_MS = 15_000;
const PAUSES_MS = [500, 2000];
/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  css: "text/css; charset=utf-8",
  html: "text/html; charset=utf-8",
  js: "text/javascript; charset=utf-8",
  json: "application/json",
  png: "image/png",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
  wasm: "application/wasm",
};

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});

/** CRC-32, as Python's `zlib`. A browser offers no hash of its own without HTTPS. @param {Uint8Array} bytes */
function checksum(bytes) {
  let sum = -1;
  for (let at = 0; at < bytes.length; at++) sum = CRC_TABLE[(sum ^ bytes[at]) & 255] ^ (sum >>> 8);
  return (~sum >>> 0).toString(16).padStart(8, "0");
}

/** Why something could not be loaded. Each reason has a sentence in `words/catalog/export.toml`. */
export class Trouble extends Error {
  /** @param {Reason} reason @param {string} file */
  constructor(reason, file = "") {
    super(`${reason} ${file}`);
    this.reason = reason;
    this.file = file;
  }
}

/** @param {string} name */
export const mediaType = (name) => MEDIA_TYPES[name.slice(name.lastIndexOf(".") + 1)] ?? "application/octet-stream";

/** How many bytes it takes to download a file. @param {Entry} entry */
export const weight = ({ size = 0, packed = 0 }) => (packed && globalThis.DecompressionStream ? packed : size);

/** One file of one version. Its address names its revision, so no cache can give another for it. */
export class Download {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  chunks = [];
  received = 0;

  /** @param {string} root @param {string} name @param {Entry} entry */
  constructor(root, name, entry = EXPORTED.files[name]) {
    if (!entry) throw new Trouble("missing", name);
    this.root = root;
    this.name = name;
    this.entry = entry;
    this.address = `${root}${name}?v=${entry.revision}`;
    this.isPage = name.endsWith(".html");
  }

  /**
   * The file, which is then also kept if there is room.
   * @param {(received: number, isRetry: boolean) => void} [onProgress] Called only if it comes from the network.
   */
  async get(onProgress) {
    try {
      const kept = await (await openStore(this.root)).match(this.address);
      if (kept) return await kept.arrayBuffer();
    } catch {
      // Without HTTPS, and in some private windows, there is no store.
    }
    const bytes = await this.fetch(onProgress);
    await this.store(bytes).catch(() => {});
    return bytes;
  }

  /** Makes sure that the store has the file. @param {(received: number) => void} [onProgress] */
  async keep(onProgress) {
    if (!(await (await openStore(this.root)).match(this.address))) await this.store(await this.fetch(onProgress));
  }

  /** @param {ArrayBuffer} bytes */
  async store(bytes) {
    try {
      await (await openStore(this.root)).put(this.address, this.response(bytes));
    } catch {
      throw new Trouble("full", this.name);
    }
  }

  /** Our own, since a web server may not know the type, and Safari refuses a page that came by a redirect. */
  response(/** @type {ArrayBuffer} */ bytes) {
    return new Response(bytes, { headers: { "Content-Type": mediaType(this.name) } });
  }

  /**
   * From the network. After each try that got no further than the ones before, it takes one of the `pauses`, or gives up.
   * @param {(received: number, isRetry: boolean) => void} onProgress
   */
  async fetch(onProgress = () => {}, pauses = PAUSES_MS) {
    let furthest = 0;
    for (let failures = 0, isFirst = true; ; isFirst = false) {
      onProgress(this.received, !isFirst);
      try {
        return await this.checked(await this.transfer(isFirst, onProgress));
      } catch (error) {
        const trouble = error instanceof Trouble ? error : new Trouble("connection", this.name);
        if (trouble.reason !== "connection" && (await isOutdated(this.root))) throw new Trouble("outdated", this.name);
        if (furthest && this.received > furthest) failures = 0;
        furthest = Math.max(furthest, this.received);
        if (failures === pauses.length || !navigator.onLine) throw trouble;
        onProgress(this.received, true);
        await new Promise((resolve) => setTimeout(resolve, pauses[failures++]));
      }
    }
  }

  /**
   * One try. It goes on where the last one broke off, if the web server allows that.
   * @param {boolean} isFirst
   * @param {(received: number, isRetry: boolean) => void} onProgress
   */
  async transfer(isFirst, onProgress) {
    const stall = new AbortController();
    let timer = 0;
    const watch = () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        onProgress(this.received, true);
        timer = setTimeout(() => stall.abort(), STALL_MS - FALTER_MS);
      }, FALTER_MS);
    };
    watch();
    const isPacked = weight(this.entry) === this.entry.packed;
    try {
      const response = await fetch(isPacked ? this.address.replace("?v=", ".gz?v=") : this.address, {
        signal: stall.signal,
        cache: isFirst && !this.isPage ? "force-cache" : "reload",
        headers: this.received ? { Range: `bytes=${this.received}-` } : {},
      });
      if (response.status !== 206 && response.status < 500) this.restart();
      if (response.status >= 500 || [408, 416, 429].includes(response.status)) throw new Error(response.statusText);
      // Some web servers refuse to serve an archive.
      if (!response.ok && isPacked) this.entry = { ...this.entry, packed: undefined };
      if (!response.ok || !response.body) throw new Trouble("missing", this.name);
      const reader = response.body.getReader();
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        watch();
        this.chunks.push(read.value);
        this.received += read.value.length;
        onProgress(this.received, false);
      }
    } finally {
      clearTimeout(timer);
    }
    const whole = new Blob(this.chunks);
    this.restart();
    // A web server may have had the browser unpack it already.
    const [first, second] = new Uint8Array(await whole.slice(0, 2).arrayBuffer());
    if (!isPacked || first !== 0x1f || second !== 0x8b) return whole.arrayBuffer();
    const unpacked = new Response(whole.stream().pipeThrough(new DecompressionStream("gzip")));
    return unpacked.arrayBuffer().catch(() => new ArrayBuffer(0));
  }

  restart() {
    this.chunks = [];
    this.received = 0;
  }

  /** A page is known by the version that it names, since some hosts add to pages. @param {ArrayBuffer} bytes */
  async checked(bytes) {
    const { revision } = this.entry;
    const isRight = this.isPage
      ? new TextDecoder().decode(bytes).includes(`data-version="${revision}"`)
      : checksum(new Uint8Array(bytes)) === revision;
    if (!isRight) throw new Trouble("damaged", this.name);
    return bytes;
  }
}

/** Each copy of the site on a host has a store of its own. @param {string} root */
export const storeName = (root) => `kaarttafel ${root}`;

/** @param {string} root */
export const openStore = async (root) => caches.open(storeName(root));

/** The key in the store that says that the reader wants the whole book kept. @param {string} root */
export const wholeBookKey = (root) => `${root}?whole-book`;

/** Whether the web space now holds another version than this script's. @param {string} root */
async function isOutdated(root) {
  const stall = new AbortController();
  setTimeout(() => stall.abort(), STALL_MS);
  try {
    const version = await (await fetch(`${root}version.txt`, { cache: "no-store", signal: stall.signal })).text();
    return /^[0-9a-f]+$/.test(version) && version !== EXPORTED.version;
  } catch {
    return false;
  }
}

/** The progress of downloads that run together, as one share. */
export class Meter {
  /** @type {Map<Download, number>} */
  running = new Map();
  done = 0;

  /** @param {(share: number, isRetry: boolean) => void} onProgress */
  constructor(onProgress) {
    this.onProgress = onProgress;
  }

  /** @param {Download} download */
  async get(download) {
    this.running.set(download, 0);
    let isFetched = false;
    try {
      const bytes = await download.get((received, isRetry) => {
        isFetched = true;
        this.running.set(download, Math.min(received, weight(download.entry)));
        this.report(isRetry);
      });
      if (isFetched) this.done += weight(download.entry);
      return bytes;
    } finally {
      this.running.delete(download);
      if (this.done) this.report(false);
      if (!this.running.size) this.done = 0;
    }
  }

  /** @param {boolean} isRetry */
  report(isRetry) {
    let [received, total] = [this.done, this.done];
    for (const [download, bytes] of this.running) {
      received += bytes;
      total += weight(download.entry);
    }
    // Never the whole while a file is still being checked.
    this.onProgress(this.running.size ? Math.min(0.99, received / total) : 1, isRetry);
  }
}
