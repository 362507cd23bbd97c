// The console and Chat Completions, as `quorate node` and `quorate dev` put them on their fronts.
import type { LocalContext } from "@quorate/devnet";
import { ensureChatToken, readChatToken } from "@quorate/home/keys/chat-token";
import { openHome } from "@quorate/home/open";
import type { Logger, Routes } from "@quorate/host";
import type { FrontApps } from "@quorate/node/front";
import type { OperatorContext } from "@quorate/node/operator/context";
import { createChatRoutes } from "./chat/routes.ts";
import { createConsole } from "./console/index.ts";
import { keyCalls } from "./console/keys.ts";
import { teamCalls } from "./console/teams.ts";

/** This console is given no key, so whoever opens it brings a wallet. */
export function operatorApps({ home, connection, config, network }: OperatorContext, log: Logger): FrontApps {
  const { committer, executor, relayer, front } = config;
  const known = [network.committeeId, committer?.committee, executor?.committees, relayer?.committees];
  const committees = [...new Set(known.flatMap((it) => it ?? []))];
  return {
    console: front?.console ? createConsole({ connection, tokens: network.tokens, committees }) : undefined,
    chat: front?.chat ? openChat({ folder: home, connection }, log) : undefined,
  };
}

/** This console alone can act as the home's people. */
export function localApps(context: LocalContext, cleanUp: AsyncDisposableStack): FrontApps {
  const { home, connection, accounts, tokens, committeeId, log } = context;
  const people = Object.entries(accounts).map(([name, { address }]) => ({ name, address }));
  const calls = [...keyCalls(connection, Object.values(accounts)), ...teamCalls(context, cleanUp)];
  return {
    console: createConsole({ connection, tokens, committees: [committeeId], local: { people, calls } }),
    chat: openChat({ folder: home }, log),
  };
}

function openChat(where: Parameters<typeof openHome>[0], log: Logger): Routes {
  ensureChatToken(where.folder);
  return createChatRoutes({ open: () => openHome(where), token: () => readChatToken(where.folder), log });
}
