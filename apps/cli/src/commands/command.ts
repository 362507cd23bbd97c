import type { Known } from "@quorate/protocol";
import type { Output } from "../output/terminal.ts";

/** What every command is given. */
export type Context = {
  folder: string;
  as: string | undefined;
  unsigned: boolean;
  output: Output;
  /** Takes what to say if the command fails or is stopped from here on, since something may have left. */
  note?(known: Known): void;
};

/** A command's arguments, in order, and its own options. */
export type Input<Args = [], Options = object> = { args: Args; options: Options };

/** A line of the registry. It holds only what `--help` needs, and the rest loads when the command runs. */
export type CommandEntry = {
  /** The words that name it, then its arguments: `agent show <name>`. */
  usage: string;
  summary: string;
  /** Flags to their help. */
  options?: Record<string, string>;
  /** Whether it honours `--unsigned`. Any other command refuses the flag rather than act in spite of it. */
  takesUnsigned?: boolean;
  load(): Promise<{ run(context: Context, input: never): Promise<void> }>;
};
