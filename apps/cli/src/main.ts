import { resolve } from "node:path";
import { Command, CommanderError, InvalidArgumentError } from "commander";
import manifest from "../package.json" with { type: "json" };
import type { CommandEntry } from "./commands/command.ts";
import { describeArgument, globalOptions, nameOf, topics } from "./commands/help.ts";
import { type InFlight, trackInFlight } from "./commands/in-flight.ts";
import { commands, groups } from "./commands/index.ts";
import { describeCommand, describeTopics } from "./output/help.ts";
import { createOutput, type Output, type Terminal } from "./output/terminal.ts";

// Nothing heavy is imported here: help and usage errors answer without loading viem.

type GlobalOptions = { home?: string; as?: string; unsigned?: boolean; safeFile?: string };

type Shared = { output: Output; note: InFlight["note"] };

/** With two `--to`, taking either would be a guess. */
function once(value: string, previous: string | undefined): string {
  if (previous !== undefined) throw new InvalidArgumentError("The option is given twice");
  if (/^--[a-z]+$/.test(value))
    throw new InvalidArgumentError("It is another option, so the value is missing");
  return value;
}

function addOptions(command: Command, options: CommandEntry["options"] = {}): void {
  for (const [flags, help] of Object.entries(options)) {
    if (flags.includes("<")) command.option(flags, help, once);
    else command.option(flags, help);
  }
}

function register(program: Command, entry: CommandEntry, { output, note }: Shared): void {
  // `receipt` is both a command and the parent of one, so each word is looked for before it is added.
  let command = program;
  for (const word of entry.usage.split(" ")) {
    if (/^[<[]/.test(word)) command.argument(word, describeArgument(entry, word));
    else command = command.commands.find((it) => it.name() === word) ?? command.command(word);
    if (groups[word] && command.parent === program) command.description(groups[word]);
  }
  command.description(entry.summary).addHelpText("after", () => describeCommand(entry));
  addOptions(command, entry.options);
  command.action(async () => {
    const { home, as, safeFile, unsigned = safeFile !== undefined } = program.opts<GlobalOptions>();
    if (unsigned && !entry.takesUnsigned)
      command.error(
        `This command has no transaction for ${safeFile === undefined ? "--unsigned to print" : "--safe-file to write"}`,
      );
    if (home === "") command.error("--home is empty");
    const context = {
      folder: resolve(home ?? (process.env.QUORATE_HOME || ".quorate")),
      as,
      unsigned,
      output:
        safeFile === undefined
          ? output
          : (await import("./output/safe-file.ts")).withSafeFile(output, safeFile),
      progress: output.progress,
      note,
    };
    const { run } = await entry.load();
    await run(context, { args: command.processedArgs, options: command.opts() } as never);
  });
}

function createProgram(shared: Shared): Command {
  const program = new Command("quorate")
    .description("AI agents with an on-chain identity, a checkable memory and a wallet that needs a quorum")
    .version(manifest.version)
    .addHelpText("after", () => describeTopics(topics))
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  addOptions(program, globalOptions);
  for (const entry of commands) register(program, entry, shared);
  return program;
}

async function describeFailure(
  error: unknown,
  argv: readonly string[],
): Promise<{ code: string; message: string }> {
  if (error instanceof CommanderError) {
    const words = commands.map(nameOf).concat(Object.keys(groups));
    const typed = words.find((it) => ` ${argv.join(" ")} `.includes(` ${it} `));
    const cause =
      error.code === "commander.help" ? "no command was named" : error.message.replace(/^error: /, "");
    const sentence = (cause.charAt(0).toUpperCase() + cause.slice(1))
      .replace(/\n\((.*)\)/, ". $1")
      .replace(/(?<![.?])$/, ".");
    const fix = error.code === "commander.excessArguments" ? " Put a value with spaces in quotes." : "";
    const help = `quorate ${typed ? `${typed} ` : ""}--help`;
    return { code: "invalid_input", message: `${sentence}${fix} See: ${help}` };
  }
  const { describeError, errorJson, isQuorateError, storageError } = await import("@quorate/protocol");
  if (process.env.QUORATE_DEBUG) console.error(error);
  const known = isQuorateError(error)
    ? error
    : storageError(Object(error).path ?? "A file of the home", error);
  if (known) return errorJson(known);
  const message = `${describeError(error).replace(/\.$/, "")}. Try again, with QUORATE_DEBUG=1 to see where it failed.`;
  return { code: "internal", message };
}

/** Runs one command line. A failure is printed, and sets the exit code. */
export async function main(argv: readonly string[], terminal: Terminal = process): Promise<void> {
  const options = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
  const output = createOutput(options.includes("--json"), terminal);
  const inFlight = trackInFlight(terminal === process ? output.fail : undefined);
  try {
    await createProgram({ output, note: inFlight.note }).parseAsync(argv, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    output.fail(await describeFailure(await inFlight.explain(error), argv));
  } finally {
    inFlight.end();
  }
}
