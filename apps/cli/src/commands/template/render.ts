import { readText } from "@quorate/home/parse/document";
import { invalidInput, parse, QuorateError } from "@quorate/protocol";
import { checkTemplate, renderTemplate, TemplateError, TurnData } from "@quorate/templates";
import type { Context, Input } from "../command.ts";

type Options = { data?: string; check?: boolean };

function readData(file: string): unknown {
  const text = readText(file);
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's message quotes the file, which may be a key that was named by mistake.
    const place = /\((line \d+) (column \d+)\)$/.exec((error as Error).message);
    throw invalidInput(`${file} is not JSON${place ? ` at ${place[1]}, ${place[2]}` : ""}. Fix its syntax.`);
  }
}

function render(file: string, { data: dataFile, check }: Options): string {
  const source = readText(file);
  const data = dataFile === undefined ? {} : readData(dataFile);
  try {
    if (check) checkTemplate(source);
    return renderTemplate(source, check ? parse(TurnData, data, `turn data in ${dataFile}`) : data);
  } catch (cause) {
    if (!(cause instanceof TemplateError)) throw cause;
    throw new QuorateError(cause.code, `${file}, ${cause.message.replace(/^Line/, "line")}`, { cause });
  }
}

export async function run(
  { output }: Context,
  { args: [file], options }: Input<[string], Options>,
): Promise<void> {
  const text = render(file, options);
  output.result({ text }, text.replace(/\r?\n$/, "").split(/\r?\n/));
}
