import { QuorateError } from "@quorate/protocol";
import { unzipSync, zipSync } from "fflate";

const MAX_UNPACKED_MIB = 32;
const MAX_ENTRIES = 2_000;

/**
 * The same archive with nothing compressed. No entry grows past the size that it declares, so the
 * parser that is given the result cannot be handed a zip bomb.
 */
export function inflated(bytes: Uint8Array): Uint8Array {
  let [size, entries] = [0, 0];
  const files = unzipSync(bytes, {
    filter(entry) {
      size += Math.max(entry.size, entry.originalSize);
      if (size <= MAX_UNPACKED_MIB * 2 ** 20 && ++entries <= MAX_ENTRIES) return true;
      throw new QuorateError(
        "invalid_input",
        `The file unpacks to more than ${MAX_UNPACKED_MIB} MiB or ${MAX_ENTRIES} parts. Save a smaller one.`,
      );
    },
  });
  return zipSync(files, { level: 0 });
}
