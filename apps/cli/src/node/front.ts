import type { Health, Logger, Metrics, Routes } from "@quorate/host";
import { createChatRoutes } from "../chat/routes.ts";
import { type ConsoleRoutes, createConsole } from "../console/index.ts";
import { ensureChatToken, readChatToken } from "../home/chat-token.ts";
import { openHome } from "../home/open.ts";
import type { Site } from "./site.ts";

/** The operator's own port. Only the chat routes hold any authority, so only they ask for a token. */
export function createNodeFront(
  site: Site,
  { about, health, metrics, log }: { about: object; health: Health; metrics: Metrics; log: Logger },
): Routes {
  const chat = site.config.front?.chat ? openChat(site, log) : undefined;
  const page = site.config.front?.console ? openConsole(site) : undefined;
  return async (request) => {
    const answer = page?.(request);
    if (answer) return answer;
    const route = `${request.method} ${new URL(request.url).pathname}`;
    if (route === "GET /") return Response.json(about);
    if (route === "GET /health") return health.respond();
    // The checks are what set the gauges.
    if (route === "GET /metrics") return health.report().then(metrics.respond);
    if (chat && /^\w+ \/v1\/(chat|models)\b/.test(route)) return chat(request);
    const error = { code: "not_found", message: "There is no such route. Check the URL." };
    return Response.json({ error }, { status: 404 });
  };
}

/** It is given no key, so whoever opens it brings a wallet. */
function openConsole({ connection, config, network }: Site): ConsoleRoutes {
  const { committer, executor, relayer } = config;
  const known = [network.committeeId, committer?.committee, executor?.committees, relayer?.committees];
  const committees = [...new Set(known.flatMap((it) => it ?? []))];
  return createConsole({ connection, tokens: network.tokens, committees });
}

function openChat({ home, connection }: Site, log: Logger): Routes {
  ensureChatToken(home);
  return createChatRoutes({
    open: () => openHome({ folder: home, connection }),
    token: () => readChatToken(home),
    log,
  });
}
