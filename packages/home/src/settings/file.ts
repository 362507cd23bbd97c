import { readFileSync } from "node:fs";
import { invalidInput, parse, QuorateError, readJson } from "@quorate/protocol";
import { z } from "zod";

/** Reads an optional file that an operator writes. Errors never quote it, in case a key was pasted into it. */
export function readOperatorFile<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema> {
  let text = '{ "version": 1 }';
  try {
    text = readFileSync(path, "utf8");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ENOENT" && code !== "ENOTDIR") {
      throw new QuorateError("forbidden", `${path} cannot be read (${code}). Check who owns it.`);
    }
  }
  const value = readJson(z.unknown(), text.trim());
  if (value === undefined) throw invalidInput(`${path} is not JSON. Correct it, or remove it.`);
  return parse(schema, value, path);
}
