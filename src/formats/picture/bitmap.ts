// Draws into an embedded PNG whatever has too much detail for shapes. This bounds the size of an SVG, and the time
// and memory that it takes to render.
import { strFromU8, strToU8, zlibSync } from "fflate";
import type { Size } from "../../core/board/board.js";
import { type Rgb, toRgb } from "../colours.js";
import { crc32 } from "../maps/decompress.js";
import type { Dots } from "../marks/shapes.js";

const PNG_SIGNATURE = "\x89PNG\r\n\x1a\n";
const COLOUR_TYPES = { rgb: 2, palette: 3 };

/** `codes` has an index into `colours` for each square. The bitmap fills `area`. */
export function drawBitmap(board: Size, area: Size, codes: Uint8Array, colours: readonly string[]): string {
  const size = { width: Math.min(board.width, area.width), height: Math.min(board.height, area.height) };
  const palette = colours.map(toRgb);
  const png =
    size.width === board.width && size.height === board.height
      ? encodePng(size, codes, palette)
      : encodePng(size, shrink(board, size, codes, palette), null);
  return embed(png, area);
}

export function paintDots({ dots, side, colour }: Dots, picture: Size): string {
  const { width } = picture;
  const pixels = new Uint8Array(width * picture.height);
  for (const { x, y } of dots) {
    const first = Math.round(y - side / 2) * width + Math.round(x - side / 2);
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) pixels[first + row * width + column] = 1;
    }
  }
  return embed(encodePng(picture, pixels, [toRgb(colour), toRgb(colour)], true), picture);
}

function embed(png: string, area: Size): string {
  const place = `width="${area.width}" height="${area.height}" preserveAspectRatio="none"`;
  // resvg knows only the attribute, and browsers prefer the style.
  const sharp = `image-rendering="optimizeSpeed" style="image-rendering:pixelated"`;
  return `<image ${place} ${sharp} href="data:image/png;base64,${btoa(png)}"/>`;
}

/** Red, green and blue for each pixel: the mean colour of its squares, so that a thin wall does not vanish. */
function shrink(board: Size, { width, height }: Size, codes: Uint8Array, palette: readonly Rgb[]): Uint8Array {
  const [reds, greens, blues] = [0, 1, 2].map((channel) => Uint8Array.from(palette, (colour) => colour[channel]));
  const columns = Uint32Array.from({ length: width + 1 }, (_, x) => (x * board.width) / width);
  const rows = Uint32Array.from({ length: height + 1 }, (_, y) => (y * board.height) / height);
  const pixels = new Uint8Array(3 * width * height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let row = rows[y]; row < rows[y + 1]; row++) {
        for (let column = columns[x]; column < columns[x + 1]; column++) {
          const code = codes[row * board.width + column];
          red += reds[code];
          green += greens[code];
          blue += blues[code];
        }
      }
      const count = (rows[y + 1] - rows[y]) * (columns[x + 1] - columns[x]);
      pixels[at++] = red / count;
      pixels[at++] = green / count;
      pixels[at++] = blue / count;
    }
  }
  return pixels;
}

/** One character for each byte of the file. pngjs cannot do this job: it has no palettes, and needs Node. */
function encodePng(
  { width, height }: Size,
  pixels: Uint8Array,
  palette: readonly Rgb[] | null,
  isFirstClear = false,
): string {
  // Each row starts with the number of its filter, and 0 is none.
  const length = pixels.length / height;
  const rows = new Uint8Array(pixels.length + height);
  for (let y = 0; y < height; y++) rows.set(pixels.subarray(y * length, (y + 1) * length), y * (length + 1) + 1);

  const format = String.fromCharCode(8, palette === null ? COLOUR_TYPES.rgb : COLOUR_TYPES.palette, 0, 0, 0);
  return [
    PNG_SIGNATURE,
    chunk("IHDR", uint32(width) + uint32(height) + format),
    palette === null ? "" : chunk("PLTE", String.fromCharCode(...palette.flat())),
    isFirstClear ? chunk("tRNS", "\0") : "",
    chunk("IDAT", strFromU8(zlibSync(rows, { level: 1 }), true)),
    chunk("IEND", ""),
  ].join("");
}

function chunk(type: string, content: string): string {
  return uint32(content.length) + type + content + uint32(crc32(strToU8(type + content, true)));
}

function uint32(value: number): string {
  return String.fromCharCode(...[24, 16, 8, 0].map((shift) => (value >>> shift) & 255));
}
