import { GraphQLError, GraphQLScalarType } from "graphql";
import { describe } from "../../core/board/values.js";

/** As in RFC 3339, but the seconds may be left out. `Date` alone reads "12" as a day, and a time without a zone as local. */
const INSTANT = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/i;
const LAST_YEAR = 9999;

function parseDateTime(value: unknown): Date {
  const [text, day] = (typeof value === "string" && INSTANT.exec(value)) || [];
  if (text === undefined || day === undefined) {
    const needed = `a date and a time with Z or an offset, such as "2030-01-31T09:30:00Z"`;
    throw new GraphQLError(`the DateTime is ${describe(value)}, and must be ${needed}`);
  }
  const time = new Date(text.toUpperCase());
  // `Date` reads 30 February as a day in March.
  if (!(time.getUTCFullYear() <= LAST_YEAR) || !new Date(day).toISOString().startsWith(day)) {
    throw new GraphQLError(
      `the DateTime is ${describe(value)}, and there is no such time in the years up to ${LAST_YEAR}`,
    );
  }
  return time;
}

/** Output needs no code, since a Date writes itself as ISO 8601. */
export const DateTime = new GraphQLScalarType({ name: "DateTime", parseValue: parseDateTime });
