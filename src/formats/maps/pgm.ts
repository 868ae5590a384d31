// Decodes a PGM (https://netpbm.sourceforge.net/doc/pgm.html): P2 has decimal samples, and P5 has binary ones.
import { checkWholeNumber, describe } from "../../core/board/values.js";
import { badInput } from "../../core/errors.js";
import { formatCount } from "../../core/limits.js";
import { checkMapSize } from "./checks.js";
import type { GreyImage } from "./grey-image.js";

const [TAB, LINE_FEED, RETURN, SPACE, HASH, ZERO, FIVE, NINE, P] = Array.from("\t\n\r #059P", (c) => c.charCodeAt(0));

const damaged = (cause: string): Error => badInput(`the PGM is damaged or incomplete: ${cause}`);

export function decodePgm(bytes: Uint8Array): GreyImage {
  // A byte order mark may come before the P.
  const first = bytes.indexOf(P);
  const isBinary = bytes[first + 1] === FIVE;
  const scanner = new Scanner(bytes, first + 2);
  const { width, height } = checkMapSize(scanner.readNumber(), scanner.readNumber());
  const white = checkWholeNumber(scanner.readNumber(), "the PGM's maximum grey level", 1, 65_535);
  const count = width * height;
  const pixels = `${formatCount(count)} pixels of a ${width}×${height} image`;
  const sampleBytes = white < 256 ? 1 : 2;

  if (isBinary) {
    // One white space character ends the header. A program on Windows may have written CR LF.
    const hasLineFeed = bytes[scanner.at] === RETURN && bytes[scanner.at + 1] === LINE_FEED;
    scanner.at += hasLineFeed && bytes.length - scanner.at > count * sampleBytes + 1 ? 2 : 1;
  }
  const tooShort = (): Error => damaged(`the file ends before all the ${pixels}`);
  if (bytes.length - scanner.at < count * (isBinary ? sampleBytes : 2)) throw tooShort();

  const grey = new Uint8Array(count);
  const scale = 255 / white;
  for (let pixel = 0; pixel < count; pixel++) {
    const sample = isBinary ? scanner.readBinary(sampleBytes) : scanner.readNumber();
    if (sample === undefined) throw tooShort();
    if (sample > white) throw damaged(`a pixel has the grey level ${sample}, and the header's maximum is ${white}`);
    grey[pixel] = sample * scale + 0.5;
  }
  scanner.skipSpace();
  if (scanner.at < bytes.length) throw damaged(`the file holds more than the ${pixels}`);
  return { width, height, grey, alpha: null };
}

class Scanner {
  constructor(
    private readonly bytes: Uint8Array,
    public at: number,
  ) {}

  /** Skips white space, and comments from # to the end of the line. */
  skipSpace(): void {
    for (let inComment = false; this.at < this.bytes.length; this.at++) {
      const byte = this.bytes[this.at];
      if (byte === HASH) inComment = true;
      else if (byte === LINE_FEED || byte === RETURN) inComment = false;
      else if (!inComment && byte !== SPACE && (byte < TAB || byte > RETURN)) return;
    }
  }

  /** Undefined at the end of the file. */
  readNumber(): number | undefined {
    this.skipSpace();
    const { bytes, at: start } = this;
    if (start >= bytes.length) return undefined;
    let value = 0;
    for (; this.at < bytes.length && bytes[this.at] >= ZERO && bytes[this.at] <= NINE; this.at++) {
      value = value * 10 + bytes[this.at] - ZERO;
    }
    if (this.at > start) return value;
    throw damaged(`byte ${formatCount(start + 1)} is ${describe(String.fromCharCode(bytes[start]))}, not a digit`);
  }

  readBinary(length: number): number {
    return length === 1 ? this.bytes[this.at++] : (this.bytes[this.at++] << 8) | this.bytes[this.at++];
  }
}
