// Checks a board's labels and expiry.
import { checkList, checkText, countOf } from "../../core/board/values.js";
import { badField } from "../../core/errors.js";
import type { Metadata } from "../../store/entity.js";

const MAX_LABELS = 32;
const LONGEST_LABEL = 200;

export function checkLabels(labels: readonly string[], name = "labels"): string[] {
  if (labels.length > MAX_LABELS) {
    throw badField(name, `has ${countOf(labels.length, "label")}, and a board may have at most ${MAX_LABELS}`);
  }
  return checkList(labels, name, MAX_LABELS, (label, entry) => checkText(label, entry, LONGEST_LABEL));
}

/** The columns that the input sets. A null `labels` sets nothing, and a null `expiresAt` clears it. */
export function checkMetadata({ labels, expiresAt }: Partial<Metadata>): Partial<Metadata> {
  const now = new Date();
  if (expiresAt && expiresAt <= now) {
    const problem = `is ${expiresAt.toISOString()}, and must be in the future; the service's time is ${now.toISOString()}`;
    throw badField("expiresAt", problem);
  }
  return {
    ...(labels && { labels: labels.length === 0 ? null : checkLabels(labels) }),
    ...(expiresAt !== undefined && { expiresAt }),
  };
}
