import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeText } from "./decode.js";

const TEXT = "Größe – €\r\nS0\r\n1E";
const utf16 = (text) => Buffer.from(text, "utf16le");

for (const [name, bytes] of Object.entries({
  "UTF-8": Buffer.from(TEXT),
  "UTF-8 with a mark": Buffer.from(`\ufeff${TEXT}`),
  "UTF-16LE": utf16(TEXT),
  "UTF-16LE with a mark": utf16(`\ufeff${TEXT}`),
  "UTF-16BE": utf16(TEXT).swap16(),
  "UTF-16BE with a mark": utf16(`\ufeff${TEXT}`).swap16(),
  "Windows-1252": Buffer.from("Größe \x96 \x80\r\nS0\r\n1E", "latin1"),
})) {
  test(`decodes ${name}`, () => assert.equal(decodeText(bytes), TEXT));
}

test("no bytes are no text", () => assert.equal(decodeText(new Uint8Array()), ""));
