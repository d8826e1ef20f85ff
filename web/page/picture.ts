// The player's own picture for the tiles.

import { element, html } from "./dom.js";

export interface Picture {
  url: string;
  /** Width over height. */
  aspect: number;
}

/** Every tile paints the picture, so a camera's full size would make sliding slow. */
const LONGEST_SIDE = 1600;

async function load(file: File): Promise<Picture> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = LONGEST_SIDE / Math.max(image.width, image.height);
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return { url: URL.createObjectURL(await canvas.convertToBlob()), aspect: image.width / image.height };
}

export function offerPictures(show: (picture: Picture | undefined) => void): void {
  const chooser = element("picture-file", HTMLInputElement);
  let current: Picture | undefined;

  function use(picture: Picture | undefined): void {
    if (current) URL.revokeObjectURL(current.url);
    current = picture;
    html("picture-label").textContent = picture ? "Remove picture" : "Use a picture";
    html("picture-error").textContent = "";
    show(picture);
  }

  html("picture").onclick = () => (current ? use(undefined) : chooser.click());
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    try {
      use(await load(file));
    } catch {
      html("picture-error").textContent = `${file.name} is not a picture that this browser can read.`;
    }
    chooser.value = "";
  };
}
