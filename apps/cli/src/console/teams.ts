// A team's chat on the local network. Threads are held in memory, since their messages may quote a source.

import { localRoutes } from "@quorate/console/api";
import type { LocalContext } from "@quorate/devnet";
import { participants } from "@quorate/devnet/participants";
import { readConfig } from "@quorate/home/config";
import { paths } from "@quorate/home/files";
import { loadKey } from "@quorate/home/keys";
import { withLock } from "@quorate/home/lock";
import { openDatabase } from "@quorate/host";
import type { Orchestrator } from "@quorate/orchestrator";
import { QuorateError } from "@quorate/protocol";
import { getAgent } from "@quorate/sdk";
import { getGrantStates } from "@quorate/sdk/internal";
import { END } from "@quorate/templates";
import { requireTeam } from "../teams/members.ts";
import { answer, type Call } from "./calls.ts";
import { requirePerson } from "./keys.ts";

const PREFIX = "console:";

/** A channel is its members, so that an expert finds its sessions again in the same company. */
function channelOf(agentIds: readonly number[]): string {
  return PREFIX + [...new Set(agentIds)].sort((a, b) => a - b).join(",");
}

async function startOrchestrator(
  { home, url, connection, blocks, log }: LocalContext,
  cleanUp: AsyncDisposableStack,
): Promise<Orchestrator> {
  const { createOrchestrator, TeamSettings } = await import("@quorate/orchestrator");
  const open = (path: string) => cleanUp.adopt(openDatabase(path), (it) => it.destroy());
  const membersOf = (channel: string) =>
    Promise.all(
      channel
        .slice(PREFIX.length)
        .split(",")
        .map((id) => getAgent(connection, Number(id))),
    );
  const orchestrator = await withLock(home, "team-sessions", () =>
    createOrchestrator({
      connection,
      account: loadKey(home, participants.orchestrator, connection.deployment),
      database: open(":memory:"),
      sessionsDatabase: open(paths.store(home, "team-sessions")),
      blocks,
      log: log.child({ node: participants.orchestrator }),
      // The page reads the thread from the orchestrator's own store, which is what revocation erases.
      surface: {
        describe: async (channel) => ({ topic: "", members: await membersOf(channel) }),
        post: async () => {},
      },
      settings: TeamSettings.parse({}),
      consoleUrl: url,
      tokens: readConfig(home)?.tokens,
    }),
  );
  const stop = new AbortController();
  const running = orchestrator.run(stop.signal);
  cleanUp.defer(() => {
    stop.abort();
    return running;
  });
  return orchestrator;
}

/** The orchestrator starts at the first message, and stops with `cleanUp`. */
export function teamCalls(options: LocalContext, cleanUp: AsyncDisposableStack): Call[] {
  const { connection, accounts } = options;
  const own = new AsyncDisposableStack();
  let started: Promise<Orchestrator> | undefined;
  cleanUp.defer(async () => {
    await started?.catch(() => {});
    await own.disposeAsync();
  });

  return [
    answer(localRoutes.say, async ({ agentIds, thread, from, speaker, text }) => {
      const person = requirePerson(Object.values(accounts), from);
      const team = requireTeam(await Promise.all(agentIds.map((id) => getAgent(connection, id))));
      const human = team.find(({ agentId }) => agentId === speaker);
      if (speaker !== undefined && (human?.role !== "human" || human.owner !== from)) {
        const message = `Agent ${speaker} is not a human agent of yours in this team. Speak as a guest.`;
        throw new QuorateError("forbidden", message);
      }
      const guest = Object.entries(accounts).find(([, account]) => account === person)?.[0] ?? "";
      started ??= startOrchestrator(options, own).catch((error) => {
        started = undefined;
        throw error;
      });
      const said = {
        channel: channelOf(agentIds),
        thread,
        id: crypto.randomUUID(),
        from: human ?? guest,
        asker: from,
        text,
      };
      await (await started).hear(said);
      return {};
    }),

    answer(localRoutes.read, async ({ agentIds, thread }) => {
      const orchestrator = await started;
      const conversation = await orchestrator
        ?.read({ channel: channelOf(agentIds), thread })
        .catch(() => undefined);
      if (!conversation)
        throw new QuorateError(
          "not_found",
          "The conversation ended when the network stopped. Start a new one.",
        );
      const { status, pending, messages } = conversation;
      // The store erases only what was revoked, and a little later.
      const states = await getGrantStates(connection, [
        ...new Set(messages.flatMap(({ grants }) => grants ?? [])),
      ]);
      const hasEnded = (id: number): boolean =>
        states.some((it) => it.grantId === id && it.status !== "live");
      return {
        isClosed: status === "closed",
        answering: pending.map(({ name }) => name),
        messages: messages.flatMap(({ kind, author, text: whole, link, grants }) => {
          const text = kind === "agent" ? whole.replaceAll(END, "").trim() : whole;
          // It only closed the conversation. With no text, it would pass for erased.
          if (whole && !text) return [];
          return { kind, author, text: grants?.some(hasEnded) ? "" : text, link };
        }),
      };
    }),
  ];
}
