// Serves the page from a cache, so that it opens at once and offline. The build writes `BUILD` above this: a version
// that changes with any file, and each file's path, its hash and whether the page can start without it.
/* global BUILD */

const { scope } = self.registration;
// Caches belong to a whole site, which may have the page in several folders.
const PREFIX = `taquin ${scope} `;
const CACHE = PREFIX + BUILD.version;

/** An asset's name holds its hash, so any version's copy of it is right. */
const isAsset = (path) => path.startsWith("assets/");

/** Some hosts answer for a missing file with the page itself, so a good status is not enough. */
async function download({ path, hash }) {
  if (isAsset(path)) {
    const integrity = `sha256-${hash}`;
    return fetch(scope + path, { integrity }).catch(() => fetch(scope + path, { integrity, cache: "reload" }));
  }
  // Hosts may rewrite the other files, so their hashes prove nothing.
  const response = await fetch(scope + path, { cache: "reload" });
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html") ?? false;
  if (!response.ok || isPage !== (path === "")) throw new Error(`the host has no ${path}`);
  return response;
}

async function keep(file) {
  const [cache, url] = [await caches.open(CACHE), scope + file.path];
  if (await cache.match(url, { ignoreVary: true })) return;
  const copy = isAsset(file.path) ? await caches.match(url, { ignoreVary: true }) : undefined;
  await cache.put(url, copy ?? (await download(file)));
}

/** A first visit starts small. An update takes over only when it is whole, so that the page stays whole offline. */
async function install() {
  const isUpdate = self.registration.active !== null;
  await Promise.all(BUILD.files.filter(({ isLazy }) => isUpdate || !isLazy).map(keep));
  await self.skipWaiting();
}

/** An open tab may yet need its version's files, so they go only when the one tab left runs this version. */
async function dropOlderCaches(script) {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const isAlone = tabs.filter(({ url }) => url.startsWith(scope)).length <= 1;
  if (!isAlone || !BUILD.files.some(({ path }) => scope + path === script)) return;
  // Caches are listed in the order in which they were made, and a later one is being installed.
  const own = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(own.slice(0, Math.max(0, own.indexOf(CACHE))).map((name) => caches.delete(name)));
}

async function respond(request, path, file) {
  const held = await (isAsset(path) ? caches : await caches.open(CACHE)).match(scope + path, { ignoreVary: true });
  if (held || !file || !isAsset(path)) return held ?? fetch(request);
  const response = await download(file);
  // A full cache costs only the copy.
  await (await caches.open(CACHE)).put(scope + path, response.clone()).catch(() => {});
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
// A page that is idle sends its script's address. What cannot be fetched now is tried again on the next message.
self.addEventListener("message", (event) => {
  event.waitUntil(Promise.allSettled(BUILD.files.map(keep)).then(() => dropOlderCaches(event.data)));
});
self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url
    .slice(scope.length)
    .replace(/[?#].*/, "")
    .replace(/^index\.html$/, "");
  const file = BUILD.files.find((file) => file.path === path);
  if (file || isAsset(path)) event.respondWith(respond(event.request, path, file));
});
