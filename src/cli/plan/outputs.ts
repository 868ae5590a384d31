// The files of --out.
import { access, constants } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { listChoices } from "../../core/board/values.js";
import { badInput, namedError } from "../../core/errors.js";
import { PLAN_FORMATS, type PlanFormat, type PlanPicture } from "../../formats/plans/output.js";
import { saveFile } from "../solve/files.js";
import { badFlag } from "../solve/flags.js";
import { printable, reasonFor } from "../solve/terminal.js";

export interface Output {
  readonly file: string;
  readonly format: PlanFormat;
}

const FORMATS = Object.keys(PLAN_FORMATS) as PlanFormat[];

/** A search can take minutes, so a file that cannot be saved is refused before it. */
export async function checkOutput(file: string, inputs: readonly (string | undefined)[]): Promise<Output> {
  const format = FORMATS.find((extension) => file.toLowerCase().endsWith(`.${extension}`));
  if (format === undefined) {
    throw badFlag("--out", file, `a file name that ends in ${listChoices(FORMATS.map((each) => `.${each}`))}`);
  }
  if (inputs.some((input) => input !== undefined && resolve(input) === resolve(file))) {
    throw badFlag("--out", file, "another file than the map and the agents, which it would overwrite");
  }
  await access(dirname(file), constants.W_OK).catch((error: unknown) => {
    throw badInput(`cannot write "${printable(file)}": ${reasonFor(error)}`);
  });
  return { file, format };
}

export async function saveOutput({ file, format }: Output, plan: PlanPicture): Promise<void> {
  if (format === "txt" && plan.paths === null) {
    return console.error(`pathboard: warning: there is no plan, so ${printable(file)} was not written`);
  }
  const write = await PLAN_FORMATS[format].load();
  let content;
  try {
    content = write(plan);
  } catch (error) {
    throw namedError(`cannot write "${printable(file)}"`, error);
  }
  await saveFile(file, content);
}
