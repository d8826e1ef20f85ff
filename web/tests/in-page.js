// Functions that the tests run inside the page.

/** The board as a screen reader gets it, in the written form. */
export function readTable() {
  const symbols = { blank: "0", wall: "=", "any tile": "?", empty: "." };
  const symbol = (cell) => cell.textContent.replace(", to be checked", "").replace(/^\D+$/, (word) => symbols[word]);
  return [...document.querySelectorAll("#board-table tr")].map((row) => [...row.cells].map(symbol).join(" ")).join("/");
}

/** Whether the cache has every file that the service worker lists. */
export async function isWhollyCached() {
  const source = await (await fetch("service-worker.js")).text();
  const { files } = JSON.parse(source.slice(source.indexOf("{"), source.indexOf(";\n")));
  return (await Promise.all(files.map(({ path }) => caches.match(`./${path}`)))).every(Boolean);
}

export function countImages() {
  return new Promise((resolve) => {
    indexedDB.open("taquin").onsuccess = ({ target: { result: database } }) => {
      database.transaction("images").objectStore("images").count().onsuccess = ({ target }) => resolve(target.result);
      database.close();
    };
  });
}

/** The solver's share of 4 GB is enough for two workers. */
export function haveTwoCores() {
  Object.defineProperties(navigator, { hardwareConcurrency: { value: 2 }, deviceMemory: { value: 4 } });
}

/** A hard proof begins by building all the tables that fit, so with little memory it gets under way sooner. */
export function haveLittleMemory() {
  Object.defineProperty(navigator, "deviceMemory", { value: 1 });
}
