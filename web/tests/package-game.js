// A user's program that needs every file of the package. package.test.js gives it to each bundler.

import * as direct from "taquin";
import * as background from "taquin/background";
import { readPicture } from "taquin/picture/background";

const MILLISECONDS_TO_GIVE_UP = 180_000;

const withBoth = (job) => Promise.all([direct, background].map(job));

/** Begins a proof of about a minute, and stops it when a second worker has helped. */
async function countWorkers() {
  const { board } = await background.scramble({ size: "5x5", seed: 12 });
  const stopper = new AbortController();
  let most = 0;
  function onProgress({ workers }) {
    most = Math.max(most, workers);
    if (most > 1) stopper.abort();
  }
  const signal = AbortSignal.any([stopper.signal, AbortSignal.timeout(MILLISECONDS_TO_GIVE_UP)]);
  await background.solve(board, { optimal: true, signal, onProgress });
  return most;
}

window.play = async (largeBoard) => {
  await background.init({ workers: 2, memory: "1G" });
  const refused = [background.read("2 1/3 0"), background.solve("1 2/0 3", { heuristic: () => 0 })];
  const photo = fetch(new URL("./numbers.png", import.meta.url));
  return {
    refusals: await Promise.all(refused.map((call) => call.catch((error) => error.status))),
    lengths: await withBoth(async ({ solve }) => (await solve("867254301")).length),
    largeBoard: await withBoth(async ({ solve }) => (await solve(largeBoard, { nodeLimit: 100_000 })).moves),
    workers: await countWorkers(),
    picture: (await readPicture(await (await photo).blob())).board,
  };
};
