import assert from "node:assert/strict";
import { test } from "node:test";
import { legendOption } from "../../core/board/legend.js";
import { formatMessage, msg, option, term } from "../../core/message.js";
import { asFlag } from "./flags.js";

test("options and fields are named by their flags, and other text stays as it is", () => {
  const legend = legendOption({ symbol: "'", cost: 1 }, { symbol: " ", wall: true });
  const options = msg`${option("format", "THIN_WALLS")}, ${option("numbersAreCosts", true)} or ${legend}`;
  assert.equal(
    formatMessage(msg`maxSteps, ${term("maxSteps")}, ${term("start")}, ${option("start")}: ${options}`, asFlag),
    String.raw`maxSteps, --max-steps, start, --start: --format thin-walls, --numbers-are-costs or --legend ''\''=open, " "=wall'`,
  );
});
