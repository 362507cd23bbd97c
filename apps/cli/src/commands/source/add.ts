import { realpath } from "node:fs/promises";
import { openHome } from "@quorate/home/open";
import { parseDuration } from "@quorate/home/parse/duration";
import { resolveSigner } from "@quorate/home/parse/signer";
import { quote } from "@quorate/home/parse/typed";
import {
  DEFAULT_FRESHNESS,
  type HomeSource,
  parseSourceId,
  readSources,
  saveSource,
} from "@quorate/home/sources/catalog";
import { invalidInput, MAX_LEFT_OUT } from "@quorate/protocol";
import { EXTENSIONS, listFolder } from "@quorate/sources";
import { count } from "../../output/terminal.ts";
import type { Context, Input } from "../command.ts";

type Options = { owner?: string; freshness?: string; onFailure?: string };

function parseOnFailure(typed: string): HomeSource["onFailure"] {
  const word = typed.trim().toLowerCase();
  if (word === "stop" || word === "continue") return word;
  throw invalidInput(`${quote(typed)} is not a failure behaviour. Give stop or continue.`);
}

async function survey(
  typed: string,
): Promise<{ folder: string; names: readonly string[]; leftOut: readonly string[] }> {
  try {
    const folder = await realpath(typed);
    return { folder, ...(await listFolder(folder)) };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw invalidInput(`${quote(typed)} is not a folder that can be read (${code}). Check the path.`);
  }
}

function describeLeftOut(names: readonly string[]): string[] {
  if (names.length === 0) return [];
  const rest = names.length > MAX_LEFT_OUT ? `, and ${names.length - MAX_LEFT_OUT} more` : "";
  return [
    `Left out: ${names
      .slice(0, MAX_LEFT_OUT)
      .map((name) => quote(name))
      .join(", ")}${rest}.`,
    `Links are never served, and files only as ${EXTENSIONS.join(" ")}`,
  ];
}

export async function run(
  context: Context,
  { args: [typedId, path], options }: Input<[string, string], Options>,
): Promise<void> {
  const id = parseSourceId(typedId);
  const { folder, names, leftOut } = await survey(path);
  const home = await openHome(context);
  const before = readSources(home.folder).find((it) => it.id === id);
  const { freshness = DEFAULT_FRESHNESS, onFailure = "stop" } = before ?? {};
  const source: HomeSource = {
    id,
    folder,
    owner:
      options.owner === undefined
        ? (before?.owner ?? home.signer().address)
        : await resolveSigner(home, options.owner),
    freshness: options.freshness === undefined ? freshness : parseDuration(options.freshness),
    onFailure: parseOnFailure(options.onFailure ?? onFailure),
  };
  await saveSource(home.folder, source);

  const { id: sourceId, ...declared } = source;
  context.output.result(
    { sourceId, ...declared, messageIds: names.map((name) => `${id}/${name}`), leftOut, txHashes: [] },
    [
      `The source ${id} is ${folder}, with ${count(names.length, "message")}. Its owner is ${source.owner}.`,
      ...describeLeftOut(leftOut),
      before
        ? "Each of its grants keeps its own terms until it is renewed."
        : `No agent may read it until you grant it: quorate source grant ${id} NAME --purpose TEXT --for 30d`,
    ],
  );
}
