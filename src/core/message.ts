// A message in parts, so that the command and the editor can use their own words for the API's names.

/** A list is the entries of a legend. */
export type OptionValue = string | true | readonly { readonly symbol: string }[];

/** A part that a front end may reword. `text` is the wording of GraphQL and the library. */
export type Mention =
  | { readonly kind: "term" | "aboutText"; readonly text: string }
  | { readonly kind: "option"; readonly text: string; readonly name: string; readonly value?: OptionValue };

/** Plain data, so that it can cross threads. */
export type Message = string | Mention | readonly Message[];

/** A template that keeps its mentions: msg`if each character is a square, give ${option("format", "ROWS")}`. */
export function msg(strings: TemplateStringsArray, ...values: readonly (Message | number)[]): Message {
  return strings.flatMap((text, index) => {
    const value = values[index] ?? "";
    return [text, typeof value === "number" ? String(value) : value];
  });
}

/** A field or an enum value of the API: `maxSteps`, `links[2].from` or `KNIGHT`. */
export function term(text: string): Mention {
  return { kind: "term", text };
}

/** "UP, DOWN or LEFT" */
export function listTerms(names: readonly string[]): Message {
  return names.map((name, index) => [index === 0 ? "" : index < names.length - 1 ? ", " : " or ", term(name)]);
}

/** An option that the user is advised to give, with or without its value. */
export function option(name: string, value?: string | true): Mention {
  return { kind: "option", text: value === undefined ? name : `${name}: ${value}`, name, value };
}

/** Words that apply only to a grid that the user wrote as text, and not to one made from a map file. */
export function aboutText(text: string): Mention {
  return { kind: "aboutText", text };
}

export function formatMessage(message: Message, reword = (mention: Mention): string => mention.text): string {
  if (typeof message === "string") return message;
  return "kind" in message ? reword(message) : message.map((part) => formatMessage(part, reword)).join("");
}
