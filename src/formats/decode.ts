// Bytes to text. The libraries are large, so they are loaded only when a file is read.
import { describe } from "../core/board/values.js";
import { badInput } from "../core/errors.js";

/** With no restriction, the detector can take a small board for Shift_JIS. */
const DETECTED_ENCODINGS = ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"];

export interface Decoder {
  write(chunk: Uint8Array): string;
  end(): string | undefined;
}

/** The text of a file, without its byte order mark. `option` is what an error calls the choice of encoding. */
export async function decodeText(bytes: Uint8Array, encoding?: string, option?: string): Promise<string> {
  const decoder = await createDecoder(bytes, encoding, option);
  return decoder.write(bytes) + (decoder.end() ?? "");
}

/** A decoder for a stream. Without `encoding`, it detects UTF-8, UTF-16 or Windows-1252 in `sample`. */
export async function createDecoder(sample: Uint8Array, encoding?: string, option = "--encoding"): Promise<Decoder> {
  const { default: iconv } = await import("iconv-lite");
  const name = encoding ?? (await detectEncoding(sample));
  if (name !== null && iconv.encodingExists(name)) return iconv.getDecoder(name);
  throw badInput(
    encoding === undefined
      ? `the file was not recognised as text in UTF-8, UTF-16 or Windows-1252; if it is text, name its encoding with ${option}`
      : `${option} is ${describe(encoding)}, and must be the name of an encoding, such as utf-8, utf-16le, cp437 or shift_jis`,
  );
}

async function detectEncoding(bytes: Uint8Array): Promise<string | null> {
  const { chardet } = await import("jschardet");
  return chardet.detect(bytes, { includeEncodings: DETECTED_ENCODINGS, maxBytes: Math.max(1, bytes.length) }).encoding;
}
