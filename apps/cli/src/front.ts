// The console, Chat Completions and A2A, as `quorate node` and `quorate dev` put them on their ports.
import type { LocalContext } from "@quorate/devnet";
import { ensureChatToken, readChatToken } from "@quorate/home/keys/chat-token";
import type { FrontApps } from "@quorate/node/front";
import type { OperatorContext } from "@quorate/node/operator/context";
import type { OperatorApps, OperatorParts } from "@quorate/node/operator/start";
import { isServed } from "@quorate/node/serve";
import { createA2ARoutes } from "./a2a/routes.ts";
import { createChatRoutes } from "./chat/routes.ts";
import { createConsole } from "./console/index.ts";
import { keyCalls } from "./console/keys.ts";
import { teamCalls } from "./console/teams.ts";
import type { Token } from "./gateway/callers.ts";
import { createGateway } from "./gateway/gateway.ts";

/** This console is given no key, so whoever opens it brings a wallet. */
export function operatorApps(
  { home, connection, config, network }: OperatorContext,
  { log, settle, cleanUp }: OperatorParts,
): OperatorApps {
  const { committer, executor, relayer, front, facilitator } = config;
  const known = [network.committeeId, committer?.committee, executor?.committees, relayer?.committees];
  const committees = [...new Set(known.flatMap((it) => it ?? []))];
  const gateway = createGateway(
    {
      where: { folder: home, connection },
      log,
      facilitator,
      settle,
      serves: (agent) => isServed(config.serve, agent),
    },
    cleanUp,
  );
  const a2a = createA2ARoutes(gateway);
  const open = { token: undefined, origin: config.public?.url };
  return {
    front: {
      console: front?.console ? createConsole({ connection, tokens: network.tokens, committees }) : undefined,
      chat: front?.chat ? createChatRoutes(gateway, { token: tokenOf(home) }) : undefined,
      a2a: front && (front.a2a ?? front.chat) ? a2a({ token: tokenOf(home) }) : undefined,
    },
    public: { chat: createChatRoutes(gateway, open), a2a: a2a(open) },
  };
}

/** This console alone can act as the home's people. */
export function localApps(
  context: LocalContext,
  cleanUp: AsyncDisposableStack,
  facilitator?: string,
): FrontApps {
  const { home, connection, accounts, tokens, committeeId, log, settle } = context;
  const people = Object.entries(accounts).map(([name, { address }]) => ({ name, address }));
  const calls = [...keyCalls(connection, Object.values(accounts)), ...teamCalls(context, cleanUp)];
  const gateway = createGateway(
    { where: { folder: home }, log, facilitator, settle, serves: () => true },
    cleanUp,
  );
  const portOptions = { token: tokenOf(home) };
  return {
    console: createConsole({ connection, tokens, committees: [committeeId], local: { people, calls } }),
    chat: createChatRoutes(gateway, portOptions),
    a2a: createA2ARoutes(gateway)(portOptions),
  };
}

function tokenOf(home: string): Token {
  ensureChatToken(home);
  return () => readChatToken(home);
}
