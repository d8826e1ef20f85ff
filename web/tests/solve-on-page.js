// Serves a built page from any folder, lets it solve a board, and prints the result: solve-on-page.js FOLDER BOARD

import { launch, serve } from "./browser.js";

const [folder, board] = process.argv.slice(2);
const [server, browser] = await Promise.all([serve(folder), launch()]);
try {
  const page = await browser.newPage();
  await page.goto(`${server.url}?${new URLSearchParams({ board, solve: 1 })}`);
  const mark = await page.waitForFunction(() => performance.getEntriesByName("answer")[0]?.detail);
  const { length, status } = await mark.jsonValue();
  console.log(length, "moves,", status);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
