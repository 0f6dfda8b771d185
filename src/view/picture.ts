import type { Box, Image } from "../inspect/explore/images.ts";
import { printable } from "../reflect/printable.ts";
import { fill, html, percent, styled } from "./dom.ts";

/** How many colours the style sheet has for series. */
const COLORS = 10;

/** More boxes would only hide the image. */
const MOST_BOXES = 500;

/** A small image is enlarged up to this side, and then shows its pixels. */
const SIDES = { thumbnail: 72, logged: 224, large: 400 };

/** The class that gives the colour of a series. */
export function colorClass(index: number): string {
  return `color-${index % COLORS}`;
}

/** A class has the same colour in every image. The last colour is grey, which a photograph would hide. */
function labelColor(label: string): string {
  return colorClass(
    [...label].reduce((hash, char) => (31 * hash + (char.codePointAt(0) ?? 0)) % 1009, 0) % (COLORS - 1),
  );
}

function boxElement(box: Box, { naturalWidth, naturalHeight }: HTMLImageElement): HTMLElement {
  const [width, height] = box.inPixels ? [naturalWidth, naturalHeight] : [1, 1];
  // A label grows towards the middle, where the image's edge does not cut it off.
  const label = box.label && html("span", { class: box.left > width / 2 && "at-right" }, printable(box.label));
  return styled(html("span", { class: `box ${labelColor(box.label)}` }, label), {
    left: percent(Math.min(box.left, box.right) / width),
    top: percent(Math.min(box.top, box.bottom) / height),
    width: percent(Math.abs(box.right - box.left) / width),
    height: percent(Math.abs(box.bottom - box.top) / height),
  });
}

/** An image with its boxes. `onSize` gets its width and height once it has been decoded. */
export function picture(
  image: Image,
  label: string,
  size: keyof typeof SIDES,
  onSize?: (text: string) => void,
): HTMLElement {
  const url = URL.createObjectURL(new Blob([image.bytes as BlobPart], { type: image.type }));
  const { boxes = [] } = image;
  function onload(): void {
    URL.revokeObjectURL(url);
    const { naturalWidth, naturalHeight } = element;
    const scale = SIDES[size] / Math.max(naturalWidth, naturalHeight);
    if (scale > 1) styled(element, { width: `${naturalWidth * scale}px`, imageRendering: "pixelated" });
    frame.append(...boxes.slice(0, MOST_BOXES).map((box) => boxElement(box, element)));
    onSize?.(`${naturalWidth} × ${naturalHeight}`);
  }
  function onerror(): void {
    URL.revokeObjectURL(url);
    fill(frame, html("span", { class: "broken" }, "Damaged image"));
  }
  const element = html("img", { src: url, alt: label, decoding: "async", onload, onerror });
  const frame = html("span", { class: `picture ${size}` }, element);
  return frame;
}
