// Steps through XML without building a tree, so that elements of no interest take no memory.
import { SaxesParser } from "saxes";
import { badInput } from "../../core/errors.js";
import { checkLimit, reasonOf } from "./checks.js";

export interface XmlVisitor {
  open(tag: string, attributes: Readonly<Record<string, string>>): void;
  close?(tag: string): void;
  text?(text: string): void;
}

const DEEPEST = 128;
const MOST_ATTRIBUTES = 1000;
const MOST_REFERENCES = 1_000_000;
/** Editing by hand leaves these faults. Like a bare & or a wrong declaration, they change no meaning. */
const HARMLESS = /malformed comment|outside of root|disallowed character\./;
const BARE_AMPERSAND = /&(?!(?:lt|gt|amp|quot|apos|#\d{1,6}|#x[\da-fA-F]{1,5});)/g;

export function visitXml(xml: string, visitor: XmlVisitor): void {
  if (xml.includes("<!ENTITY")) throw badInput("the XML declares an entity, which a map file never does");
  // The parser joins a text from its pieces between the references, and each piece takes memory.
  for (let [at, count] = [xml.indexOf("&"), 1]; at >= 0; at = xml.indexOf("&", at + 1)) {
    checkLimit("the XML has", count++, "references such as &amp;", MOST_REFERENCES, "fileParts");
  }
  const parser = new SaxesParser();
  const fail = (cause: string): never => {
    throw badInput(`the XML is damaged or incomplete: ${cause}`, { position: { line: parser.line } });
  };
  let [depth, attributes] = [0, 0];
  parser.on("error", (error) => {
    if (!HARMLESS.test(error.message)) fail(reasonOf(error).replace(/^(\d+):\d+/, "line $1"));
  });
  parser.on("attribute", () => {
    if (++attributes > MOST_ATTRIBUTES) fail(`an element has more than ${MOST_ATTRIBUTES} attributes`);
  });
  parser.on("opentag", (tag) => {
    if (++depth > DEEPEST) fail(`its elements are nested more than ${DEEPEST} deep`);
    attributes = 0;
    visitor.open(tag.name, tag.attributes);
  });
  parser.on("closetag", ({ name }) => {
    depth--;
    visitor.close?.(name);
  });
  parser.on("text", (text) => visitor.text?.(text));
  parser.on("cdata", (text) => visitor.text?.(text));
  parser.write(xml.replace(/<\?[^<>\n]*\?>/, "").replace(BARE_AMPERSAND, "&amp;")).close();
}
