import { randomUUID } from "node:crypto";
import { paths } from "@quorate/home/files";
import { withLock } from "@quorate/home/lock";
import { type Home, openHome, watchBlocks } from "@quorate/home/open";
import { createLogger, openDatabase } from "@quorate/host";
import { consoleUrlOf, orchestratorKey, parseSettings, type TeamOptions } from "@quorate/node/teams/options";
import { createOrchestrator, guestName, type Message, type Surface } from "@quorate/orchestrator";
import { type Agent, invalidInput, QuorateError } from "@quorate/protocol";
import { getAgent, resolveAgent } from "@quorate/sdk";
import { howToFind } from "@quorate/sdk/internal";
import { resolveHuman } from "../../agents/policy.ts";
import { quoted } from "../../output/terminal.ts";
import { requireTeam } from "../../teams/members.ts";
import type { Context, Input } from "../command.ts";

type Options = TeamOptions & { say?: string; from?: string; topic?: string; wait?: boolean };

const CHANNEL = "terminal";
const GUEST = "You";

export async function run(
  context: Context,
  { args: [names], options }: Input<[string[]], Options>,
): Promise<void> {
  const { output } = context;
  const { say: text = "", topic = "", wait = false } = options;
  if (!text.trim()) throw invalidInput('There is nothing to say. Open the conversation with --say "…".');
  const settings = parseSettings(options);
  const home = await openHome(context);
  const { connection, folder } = home;
  const speaker = options.from === undefined ? undefined : await heldHuman(home, options.from);
  const agentIds = await resolveTeam(home, names, speaker);

  const show = (message: Pick<Message, "author" | "text"> & Partial<Message>): void =>
    output.say(...describeMessage(message));
  const surface: Surface = {
    describe: async () => ({
      topic,
      members: await Promise.all(agentIds.map((id) => getAgent(connection, id))),
    }),
    post: async ({ message }) => show(message),
  };
  const stop = new AbortController();
  // A service would go on trying for ever. Someone at a terminal is told why, and not kept past the last timer.
  const log = createLogger("warn", {
    write(line) {
      const { reason } = JSON.parse(line);
      output.progress(`Trying again: ${reason}`);
      const giveUp = (): void => stop.abort(new QuorateError("timeout", reason));
      if (!wait) setTimeout(giveUp, settings.closeSeconds * 1_000).unref();
    },
  });

  await using cleanUp = new AsyncDisposableStack();
  // The messages may quote a source, so they are not kept. Experts' sessions are.
  const database = cleanUp.adopt(openDatabase(":memory:"), (it) => it.destroy());
  const orchestrator = await withLock(folder, "team-sessions", () =>
    createOrchestrator({
      connection,
      account: orchestratorKey(home),
      database,
      sessionsDatabase: cleanUp.adopt(openDatabase(paths.store(folder, "team-sessions")), (it) =>
        it.destroy(),
      ),
      blocks: watchBlocks(home),
      log,
      surface,
      settings,
      consoleUrl: consoleUrlOf(home, options),
      tokens: home.config.tokens,
    }),
  );

  show({ author: speaker?.name ?? guestName(GUEST), text });
  const asker = speaker?.owner ?? home.signer().address;
  const said = { channel: CHANNEL, thread: randomUUID(), id: "1", from: speaker ?? GUEST, text, asker };
  context.note?.({
    words: `A turn may have been sent, so it may still happen, and so may what it proposes. Before you repeat this, see ${agentIds.map((agentId) => howToFind({ agentId })).join(", ")}.`,
    outcome: "may-still",
  });
  const { status, messages } = await orchestrator.converse(said, { signal: stop.signal, wait });
  stop.signal.throwIfAborted();
  await home.settle();

  const isClosed = status === "closed";
  output.result(
    {
      status: isClosed ? "closed" : "open",
      messages: messages.map(({ author, text, kind, link }) => ({ author, text, kind, link })),
    },
    [isClosed ? "The conversation is closed." : "Nobody has a turn."],
  );
}

function describeMessage({
  author,
  kind,
  text,
  link,
}: Pick<Message, "author" | "text"> & Partial<Message>): string[] {
  const heading = kind === "outcome" ? `${author} (from the chain)` : author;
  return [heading, ...quoted(link ? `${text}\nOr sign in a browser: ${link}` : text), ""];
}

/** In a terminal, holding a human agent's key stands in for being paired with it. */
async function heldHuman(home: Home, name: string): Promise<Agent> {
  const human = await resolveHuman(home, name);
  if (home.signer(human.owner).address === human.owner) return human;
  const message = `${human.name} is held by ${human.owner}, whose key is not in use. Pick it with --as, or leave out --from.`;
  throw new QuorateError("forbidden", message);
}

async function resolveTeam(
  { connection }: Home,
  names: readonly string[],
  speaker: Agent | undefined,
): Promise<number[]> {
  const named = await Promise.all(names.map((name) => resolveAgent(connection, name)));
  return requireTeam([...named, ...(speaker ? [speaker] : [])]).map(({ agentId }) => agentId);
}
