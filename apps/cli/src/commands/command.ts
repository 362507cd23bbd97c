import type { Caller } from "../operations/operation.ts";
import type { Output } from "../output/terminal.ts";

/** Terms and their meanings, under a heading of the help. */
export type Topic = { title: string; terms: Record<string, string> };

/** What every command is given. */
export type Context = Caller & { unsigned: boolean; output: Output };

/** A command's arguments, in order, and its own options. */
export type Input<Args = [], Options = object> = { args: Args; options: Options };

/** A line of the registry. It holds only what `--help` needs, and the rest loads when the command runs. */
export type CommandEntry = {
  /** The words that name it, then its arguments: `agent show <name>`. */
  usage: string;
  summary: string;
  /** Flags to their help. */
  options?: Record<string, string>;
  /** Arguments' names to their help. `name` needs none if it is an agent's. */
  args?: Record<string, string>;
  /** Paragraphs on what the summary and the flags leave unsaid. */
  details?: string;
  /** Command lines, without `quorate`. */
  examples: string[];
  /** What it prints under `--json`. */
  json?: string;
  topics?: Topic[];
  /** Whether it honours `--unsigned`. Any other command refuses the flag rather than act in spite of it. */
  takesUnsigned?: boolean;
  load(): Promise<{ run(context: Context, input: never): Promise<void> }>;
};

/** `ask <agent> [words...]` gives `[string, string[]]`. */
type ArgsOf<Usage> = Usage extends `${infer Word} ${infer Rest}`
  ? [...ArgsOf<Word>, ...ArgsOf<Rest>]
  : Usage extends `${string}...${string}`
    ? [string[]]
    : Usage extends `<${string}`
      ? [string]
      : Usage extends `[${string}`
        ? [string | undefined]
        : [];

type CamelCase<Name> = Name extends `${infer Head}-${infer Rest}`
  ? `${Head}${Capitalize<CamelCase<Rest>>}`
  : Name & string;

type NameOf<Flag> = Flag extends `${infer Bare} ${string}`
  ? NameOf<Bare>
  : Flag extends `--no-${infer Name}`
    ? CamelCase<Name>
    : Flag extends `--${infer Name}`
      ? CamelCase<Name>
      : never;

type Negated<Flags> = keyof Flags & `--no-${string}`;

/** The options as commander parses them from these flags. */
type OptionsOf<Flags> = { [Flag in Negated<Flags> as NameOf<Flag>]: boolean } & {
  [Flag in Exclude<keyof Flags, Negated<Flags>> as NameOf<Flag>]?: Flag extends `${string}<${string}`
    ? string
    : Flag extends `${string}[${string}`
      ? string | true
      : true;
};

type Checked<Unset> = [Unset] extends [never] ? CommandEntry : { noFlagSets: Unset };

/**
 * Has the compiler hold a command's `run` to its usage and flags. One that reads an option which no flag sets is not
 * a `CommandEntry`, and the error names the option.
 */
export function command<Usage extends string, Flags extends object = object, Read = object>(
  entry: Omit<CommandEntry, "load" | "options"> & {
    usage: Usage;
    options?: Flags;
    load(): Promise<{ run: (context: Context, input: Input<never, Read>) => unknown }> &
      Promise<{ run: (context: Context, input: NoInfer<Input<ArgsOf<Usage>, OptionsOf<Flags>>>) => unknown }>;
  },
): Checked<Exclude<keyof Read, NameOf<keyof Flags>>> {
  return entry as never;
}
