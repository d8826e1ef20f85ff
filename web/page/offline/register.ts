// Installing the page, and keeping it for use offline.

import { changeActivity, state } from "../state/store.js";
import { onClick } from "../ui/dom.js";

/** On a busy device, the browser may never call a page idle. */
const MILLISECONDS_TO_AWAIT_IDLE = 3000;

/** Safari has no idle callbacks. */
function whenIdle(): Promise<unknown> {
  return new Promise((resolve) => {
    if (typeof requestIdleCallback === "function")
      requestIdleCallback(resolve, { timeout: MILLISECONDS_TO_AWAIT_IDLE });
    else setTimeout(resolve);
  });
}

/** Puts the first load in a cache at once, and the rest of the solver and the picture reader when the page is idle. */
export async function workOffline(): Promise<void> {
  try {
    const workers = navigator.serviceWorker;
    let isCached = workers.controller !== null;
    workers.oncontrollerchange = () => {
      const action = { label: "Reload", apply: () => location.reload() };
      if (isCached) changeActivity({ notice: { message: "A new version is ready. Your game is kept.", action } });
      isCached = true;
    };
    await workers.register("service-worker.js");
    const complete = async (): Promise<void> => (await workers.ready).active?.postMessage(import.meta.url);
    addEventListener("online", () => void complete());
    await whenIdle();
    await complete();
  } catch {
    // A private window, or a site without HTTPS, has no service workers. The page then needs the network.
  }
}

/** Browsers without this event have the same command in their own menu. */
export function offerInstalling(): void {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    const install = (): void => {
      changeActivity({ install: undefined });
      void (event as Event & { prompt(): Promise<void> }).prompt();
    };
    changeActivity({ install });
  });
  onClick({ install: () => state.activity.install?.() });
}
