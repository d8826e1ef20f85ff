// Draws an image with a frame on it, and takes images from files, drops and the clipboard.

import { type Corners, type Framing, type Point } from "../state/scene.js";
import { type State, state } from "../state/store.js";
import {
  button,
  element,
  html,
  menu,
  onClick,
  setAvailable,
  setProperties,
  setShown,
  setText,
  setValue,
} from "../ui/dom.js";
import { ARROW_KEYS } from "../ui/input.js";
import { SIDES } from "../ui/words.js";
import {
  cancelFraming,
  changeFraming,
  finishPicture,
  reframePicture,
  removePicture,
  toggleZoom,
  usePicture,
} from "./actions.js";
import { middleFrame, perspective, shifted, WHOLE, withCorner } from "./geometry.js";
import {
  adjustCorners,
  enterByHand,
  readOtherBoard,
  readPhoto,
  useFinishedPicture,
  useImage,
  usePhoto,
} from "./photos.js";
import { skinOf } from "./skins.js";

const CORNER_NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
/** As shares of the image. */
const [KEY_STEP, KEY_STEP_WITH_SHIFT] = [0.01, 0.05];

/** The most tiles a side that the reader takes. */
const MAX_SIDES = { numbers: 20, picture: 12 };

const framer = html("framer-image");
const sides = (["width", "height"] as const).map((side) =>
  menu(`photo-${side}`, [["", "Auto"], ...SIDES.slice(1, MAX_SIDES.numbers)], (choice) => {
    const length = Number(choice);
    const size = { width: length, height: length, ...state.scene.framing?.size, [side]: length };
    changeFraming({ size: choice ? size : undefined });
  }),
);

const handles = CORNER_NAMES.map((name, index) => {
  const handle = framer.appendChild(button("", () => undefined, "handle"));
  handle.setAttribute("aria-label", `${name} corner`);
  handle.setAttribute("aria-describedby", "frame-keys");
  handle.onkeydown = (event) => {
    const [direction, { framing }] = [ARROW_KEYS[event.key], state.scene];
    if (!direction || !framing) return;
    event.preventDefault();
    const step = event.shiftKey ? KEY_STEP_WITH_SHIFT : KEY_STEP;
    const by: Record<typeof direction, Point> = { U: [0, -step], D: [0, step], L: [-step, 0], R: [step, 0] };
    moveFrame(framing, index, by[direction]);
  };
  return handle;
});

/** Moves one corner or, with an index of -1, all four. */
function moveFrame({ corners, purpose }: Framing, index: number, [right, down]: Point): void {
  const corner = corners[index];
  const moved = corner
    ? withCorner(corners, index, [corner[0] + right, corner[1] + down], purpose === "picture")
    : shifted(corners, [right, down]);
  if (moved !== corners) changeFraming({ corners: moved, isPlaced: true });
}

framer.onpointerdown = (start) => {
  const { framing } = state.scene;
  if (!framing || !start.isPrimary) return;
  const index = handles.findIndex((handle) => handle === start.target);
  const { width, height } = framer.getBoundingClientRect();
  framer.setPointerCapture(start.pointerId);
  framer.onpointermove = ({ clientX, clientY, pointerId }) => {
    if (pointerId !== start.pointerId) return;
    moveFrame(framing, index, [(clientX - start.clientX) / width, (clientY - start.clientY) / height]);
  };
};
framer.onlostpointercapture = () => (framer.onpointermove = null);

function gridPath(corners: Corners, { width, height } = { width: 1, height: 1 }): string {
  const project = perspective(corners);
  const lines = (count: number, ends: (share: number) => Point[]): string[] =>
    Array.from({ length: count + 1 }, (_, index) => `M${ends(index / count).join("L")}`);
  return [
    ...lines(width, (u) => [project(u, 0), project(u, 1)]),
    ...lines(height, (v) => [project(0, v), project(1, v)]),
  ].join("");
}

export function drawFramer(framing: Framing, { scene, activity: { reading, zoom } }: State): void {
  const { image, corners, purpose, size, finished, isPicture } = framing;
  const [skin, isPhoto] = [skinOf({ image, corners: WHOLE }), purpose === "photo"];
  setProperties(html("framer"), { aspect: skin?.aspect ?? 1, skin: skin ? `url("${skin.url}")` : "none" });
  element("frame-shade", SVGPathElement).setAttribute("d", `M0,0H1V1H0Z M${corners.join("L")}Z`);
  element("frame-grid", SVGPathElement).setAttribute("d", gridPath(corners, isPhoto ? size : scene.game?.puzzle));
  setProperties(framer, { zoom: zoom?.scale ?? 1, "zoom-x": zoom?.x ?? 0.5, "zoom-y": zoom?.y ?? 0.5 });
  setText("zoom", zoom ? "Zoom out" : "Zoom in");
  framer.classList.toggle("unplaced", !framing.isPlaced);
  corners.forEach(([x, y], index) => setProperties(handles[index]!, { x, y }));

  setText("frame-title", isPhoto ? "Where is the board?" : "Frame your picture");
  setText(
    "frame-help",
    isPhoto
      ? "Drag the corners onto the outer corners of the tiles."
      : "Drag the corners to choose what the tiles show.",
  );
  setShown("photo-fields", isPhoto);
  setShown("picture-fields", !isPhoto);
  setValue(sides[0]!, size?.width ?? "");
  setValue(sides[1]!, size?.height ?? "");
  for (const { options } of sides) {
    for (const option of options)
      option.hidden = option.disabled = Boolean(isPicture) && Number(option.value) > MAX_SIDES.picture;
    options[0]!.text = isPicture ? "Size" : "Auto";
  }
  html("of-numbers").setAttribute("aria-pressed", String(!isPicture));
  html("of-picture").setAttribute("aria-pressed", String(Boolean(isPicture)));
  setShown("finished", isPicture);
  setShown("by-hand", reading?.isBusy === false && !isPicture);
  setText("finished", finished ? "Remove the finished picture" : "Add the finished picture");
  setText("reading", reading?.message);
  html("reading").classList.toggle("error", reading?.isBusy === false);
  setText("frame-done", isPhoto ? "Read the board" : "Done");
  setAvailable("frame-done", !reading?.isBusy);
}

export function drawPictureButtons({ scene }: State): void {
  setText("picture-label", (scene.picture ?? scene.game?.photo) ? "Remove picture" : "Put a picture on the tiles");
  setShown("reframe", scene.picture && !scene.game?.photo);
}

/** Gives a function that opens the chooser. */
function chooser(id: string, use: (file: File) => Promise<void>): () => void {
  const input = element(id, HTMLInputElement);
  input.onchange = async () => {
    const file = input.files?.[0];
    if (file) await use(file);
    input.value = "";
  };
  return () => input.click();
}

function sizeForPicture(size: Framing["size"]): Framing["size"] {
  return size && Math.max(size.width, size.height) <= MAX_SIDES.picture ? size : undefined;
}

const choosePicture = chooser("picture-file", usePicture);
const chooseFinished = chooser("finished-file", useFinishedPicture);

onClick({
  "open-photo": chooser("photo-file", usePhoto),
  picture: () => ((state.scene.picture ?? state.scene.game?.photo) ? removePicture() : choosePicture()),
  finished: () => (state.scene.framing?.finished ? changeFraming({ finished: undefined }) : chooseFinished()),
  reframe: reframePicture,
  "adjust-corners": adjustCorners,
  "frame-whole": () => changeFraming({ corners: WHOLE }),
  "frame-square": () => changeFraming({ corners: middleFrame(framer.clientWidth / framer.clientHeight, 1) }),
  "frame-cancel": cancelFraming,
  "frame-done": () => (state.scene.framing?.purpose === "picture" ? finishPicture() : readPhoto()),
  "of-numbers": () => changeFraming({ isPicture: false, finished: undefined }),
  "of-picture": () => changeFraming({ isPicture: true, size: sizeForPicture(state.scene.framing?.size) }),
  "other-board": readOtherBoard,
  "by-hand": enterByHand,
  zoom: toggleZoom,
});

function takePhoto(event: Event, data: DataTransfer | null): void {
  const file = data?.files[0];
  if (!file) return;
  event.preventDefault();
  void useImage(file);
}

document.ondragover = (event) => void (event.dataTransfer?.types.includes("Files") && event.preventDefault());
document.ondrop = (event) => takePhoto(event, event.dataTransfer);
document.onpaste = (event) => {
  // Cells that are copied from a spreadsheet come as text and as an image, and a text box wants the text.
  const isText = event.target instanceof HTMLTextAreaElement && event.clipboardData?.types.includes("text/plain");
  if (!isText) takePhoto(event, event.clipboardData);
};
