import { writeFileSync } from "node:fs";
import { invalidInput } from "@quorate/protocol";

/** Writes the file that `--out` names, for this user alone and never over another. */
export function writeNewFile(file: string, text: string): void {
  try {
    writeFileSync(file, text, { mode: 0o600, flag: "wx" });
  } catch (error) {
    throw invalidInput(
      `${file} cannot be written (${Object(error).code}). Give --out a new file in a folder that exists.`,
    );
  }
}
