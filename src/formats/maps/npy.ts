// Reads a NumPy array of two dimensions (https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html).
import { parse } from "npyjs";
import { describe } from "../../core/board/values.js";
import { badInput } from "../../core/errors.js";
import { checkMapSize, decoding } from "./checks.js";
import type { Table } from "./kind.js";

/** NumPy refuses a longer header too. */
const LONGEST_HEADER = 10_000;
const TYPE = /(?<='descr'\s*:\s*')([<>|])(\w)(\d*)/;
const DIGITS_OF_FLOAT: Record<number, number> = { 2: 4, 4: 7 };

export function readNpy(bytes: Uint8Array): Table {
  return decoding("npy file", () => {
    // The header's length takes two or four bytes, and a line feed ends the header.
    const start = bytes.subarray(0, LONGEST_HEADER).indexOf(0x0a, 12) + 1;
    if (start === 0) throw new Error("its header has no end");
    const header = String.fromCharCode(...bytes.subarray(0, start));
    const [, order, kind, digits] = TYPE.exec(header) ?? [];
    if (kind === "O")
      throw badInput("the array holds pickled Python objects, which are never loaded; save array.astype(float)");
    if (!["b", "i", "u", "f"].includes(kind) || !["1", "2", "4", "8"].includes(digits)) {
      const found = kind === undefined ? "records" : `the type ${describe(kind + digits)}`;
      throw badInput(`the array has ${found}, and must have integers, floats or booleans`);
    }

    // npyjs reads only little-endian numbers, and gives booleans eight bytes each.
    const readable = Uint8Array.from(header.replace(TYPE, `<${kind === "b" ? "u" : kind}${digits}`), (c) =>
      c.charCodeAt(0),
    );
    const { shape, fortranOrder } = parse(readable.buffer);
    if (shape.length !== 2)
      throw badInput(`the array has the shape (${shape.slice(0, 8).join(", ")}), and must have two dimensions`);
    const { width, height } = checkMapSize(shape[1], shape[0]);
    const itemBytes = Number(digits);
    if (bytes.length - start !== width * height * itemBytes)
      throw new Error(`its data is not that of a ${width}×${height} array`);
    const file = new Uint8Array(bytes);
    file.set(readable);
    for (let at = start; order === ">" && at < file.length; at += itemBytes)
      file.subarray(at, at + itemBytes).reverse();
    const data = parse(file.buffer).data as unknown as ArrayLike<number | bigint>;

    // A short float is the decimal that it was made from: 0.1, and not 0.10000000149.
    const precision = kind === "f" ? DIGITS_OF_FLOAT[itemBytes] : undefined;
    const cells = new Float64Array(width * height);
    for (let index = 0; index < cells.length; index++) {
      const value = Number(data[fortranOrder ? (index % width) * height + Math.floor(index / width) : index]);
      cells[index] = precision === undefined || Number.isInteger(value) ? value : Number(value.toPrecision(precision));
    }
    return { grid: Array.from({ length: height }, (_, y) => cells.subarray(y * width, (y + 1) * width)), warnings: [] };
  });
}
