import assert from "node:assert/strict";
import { test } from "node:test";
import { createDecoder, decodeText } from "./decode.js";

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
  test(`decodes ${name}`, async () => assert.equal(await decodeText(new Uint8Array(bytes)), TEXT));
}

test("no bytes are no text", async () => assert.equal(await decodeText(new Uint8Array()), ""));

test("a character at the end of a long file decides its encoding", async () => {
  const text = `${"0".repeat(300_000)}é\n`;
  for (const encoding of ["utf8", "latin1"] as const) assert.equal(await decodeText(Buffer.from(text, encoding)), text);
});

test("a named encoding is used", async () => {
  assert.equal(await decodeText(Uint8Array.of(0xdb, 0x53, 0xb0), "cp437"), "█S░");
  assert.equal(await decodeText(Uint8Array.of(0x96, 0xc0, 0x98, 0x48), "Shift_JIS"), "迷路");
});

test("errors name the option", async () => {
  const code = "BAD_USER_INPUT";
  await assert.rejects(decodeText(Uint8Array.of(0, 1, 2, 3)), { code, message: /name its encoding with --encoding/ });
  await assert.rejects(decodeText(Buffer.from("SE"), "klingon", "Encoding"), {
    code,
    message: /^Encoding is "klingon"/,
  });
});

test("a stream may be cut inside a character", async () => {
  const bytes = utf16(`\ufeff${TEXT}`);
  const decoder = await createDecoder(bytes.subarray(0, 7));
  assert.equal(decoder.write(bytes.subarray(0, 7)) + decoder.write(bytes.subarray(7)) + (decoder.end() ?? ""), TEXT);
});
