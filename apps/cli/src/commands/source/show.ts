import { writeFile } from "node:fs/promises";
import { openAgent } from "@quorate/home/open";
import { quote } from "@quorate/home/parse/typed";
import { sourceUrlOf } from "@quorate/home/sources/server";
import { foldId, invalidInput, messageNameOf, QuorateError, type Reading } from "@quorate/protocol";
import { getHistory, readingsOf, recoverOriginal } from "@quorate/sdk";
import { quoted } from "../../output/terminal.ts";
import type { Context, Input } from "../command.ts";

/** Each message of a source that was read whole, as a reading of its own. */
function messagesOf({ messages = [], text, observed_at, permission_scope }: Reading): Reading[] {
  return messages.map(({ source_id, start, end }) => ({
    source_id,
    observed_at,
    permission_scope,
    text: text.slice(start, end),
  }));
}

export async function run(
  context: Context,
  { args: [id, name], options: { seq, save } }: Input<[string, string], { seq?: string; save?: string }>,
): Promise<void> {
  if (seq !== undefined && !/^[1-9]\d*$/.test(seq)) {
    throw invalidInput(`${quote(seq)} is not an interaction's number. See them with: quorate history`);
  }
  const { home, connection, agent, nodes } = await openAgent(context, name);
  const only = seq === undefined ? undefined : Number(seq);
  const history = await getHistory(connection, nodes, { agentId: agent.agentId, from: only, to: only });
  const cited = history
    .flatMap(({ seq, record }) =>
      record ? readingsOf(connection, record).map((it) => ({ seq, ...it })) : [],
    )
    .flatMap((it) => [it, ...messagesOf(it.reading).map((reading) => ({ ...it, reading }))])
    .findLast(({ reading }) => foldId(reading.source_id) === foldId(id));
  if (!cited) {
    throw new QuorateError(
      "not_found",
      `No interaction that this key may read cites ${quote(id)}. Check the ID, and that its grant lasts: quorate source list`,
    );
  }

  if (save !== undefined) {
    if (!messageNameOf(cited.receipt.query.id))
      throw invalidInput(
        "That was read with its whole source, whose receipt opens no file. Have the agent read the message alone.",
      );
    const file = await recoverOriginal(connection, nodes, {
      ...cited,
      urlOf: (server) => sourceUrlOf(home.folder, server),
    });
    await writeFile(save, file, { flag: "wx", mode: 0o600 }).catch(({ code }) => {
      throw invalidInput(`${quote(save)} cannot be made (${code}). Name a new file in a folder that exists.`);
    });
  }
  const { reading } = cited;
  context.output.result({ ...reading, seq: cited.seq, saved: save ?? null }, [
    `Interaction #${cited.seq} read ${reading.source_id} at ${reading.observed_at}, for: ${reading.permission_scope}`,
    ...quoted(reading.text),
    ...(save === undefined ? [] : [`The original is in ${save}.`]),
  ]);
}
