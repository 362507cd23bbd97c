// An operation does one job for the command line, MCP or a server. It returns a value, and prints nothing.
import type { Known } from "@quorate/protocol";

/** Who an operation works for. */
export type Caller = {
  /** The home. */
  folder: string;
  /** The key that signs. */
  as: string | undefined;
  /** Hears what a long wait is for. */
  progress(message: string): void;
  /** Takes what to say if the operation fails or is stopped from here on, since something may have left. */
  note?(known: Known): void;
};
