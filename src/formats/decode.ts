const SAMPLE_BYTES = 1024;

/** What Windows-1252 has at 0x80 to 0x9F. Some releases of Node decode it as Latin-1, which has controls there. */
const WINDOWS_EXTRAS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** The text of a file in UTF-8, UTF-16 or Windows-1252, less its byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  const utf16 = detectUtf16(bytes);
  if (utf16 !== null) return new TextDecoder(utf16).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    if (hasMark) return new TextDecoder().decode(bytes);
    const text = new TextDecoder("windows-1252").decode(bytes);
    return text.replace(/[\x80-\x9f]/g, (control) => WINDOWS_EXTRAS[control.charCodeAt(0) - 0x80]);
  }
}

/** Without a mark, UTF-16 shows in the zero bytes that pad its ASCII characters, which no other text has. */
function detectUtf16(bytes: Uint8Array): "utf-16le" | "utf-16be" | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zeros = [0, 0];
  sample.forEach((byte, index) => (zeros[index % 2] += byte === 0 ? 1 : 0));
  if (bytes.length % 2 === 1 || Math.abs(zeros[0] - zeros[1]) * 16 <= sample.length) return null;
  return zeros[1] > zeros[0] ? "utf-16le" : "utf-16be";
}
