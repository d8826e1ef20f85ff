// The banner for matters that concern the whole page.

import { LoadError, TaquinError } from "../../package/background.js";
import { changeActivity, type State } from "../state/store.js";
import { button, onClick, setChildren, setShown, setText } from "./dom.js";
import { describeError } from "./words.js";

export function warn(message: string): void {
  changeActivity({ notice: { message } });
}

/** Says that a call came to nothing, and does not blame the board if the fault is the solver's. */
export function reportFailure(error: unknown, retry: () => unknown, part = "solver"): void {
  const message =
    error instanceof LoadError
      ? `The ${part} could not be loaded. Check your connection.`
      : error instanceof TaquinError
        ? describeError(error)
        : `Something went wrong in the ${part}. ${describeError(error)}`;
  const apply = (): void => {
    changeActivity({ notice: undefined });
    retry();
  };
  const isFinal = error instanceof TaquinError && error.status !== "unknown";
  changeActivity({
    message: undefined,
    notice: { message, action: isFinal ? undefined : { label: "Try again", apply } },
  });
}

export function drawNotice({ activity: { notice, install } }: State): void {
  setShown("notice", notice);
  setText("notice-text", notice?.message);
  setChildren("notice-action", notice, () =>
    notice?.action ? [button(notice.action.label, notice.action.apply)] : [],
  );
  setShown("install", install);
}

onClick({ "notice-close": () => changeActivity({ notice: undefined }) });
