import { randomBytes } from "node:crypto";
import { openHome } from "@quorate/home/open";
import { changeWebhooks } from "@quorate/home/webhooks";
import { consoleUrlOf } from "@quorate/node/teams/options";
import { invalidInput, QuorateError } from "@quorate/protocol";
import { getPin, resolveAgent } from "@quorate/sdk";
import type { Context, Input } from "../command.ts";

/** A URL may hold a token, so no error quotes it. */
function parseUrl(typed: string): string {
  const url = URL.parse(typed.trim());
  if (!url || !/^https?:$/.test(url.protocol))
    throw invalidInput("That is not a webhook's URL. Give one that starts with https:// or http://.");
  if (url.username || url.password)
    throw invalidInput(
      "A webhook's URL cannot hold a user or a password. Have the receiver check the signature.",
    );
  return url.href;
}

export async function run(
  context: Context,
  { args: [typed], options }: Input<[string], { agent?: string; console?: string }>,
): Promise<void> {
  const url = parseUrl(typed);
  const home = await openHome(context);
  const agent = options.agent === undefined ? undefined : await resolveAgent(home.connection, options.agent);
  const agentId = agent?.agentId;
  const consoleUrl = options.console === undefined ? undefined : consoleUrlOf(home, options);
  const { number, timestamp } = await getPin(home.connection);
  const [id, secret] = [
    `wh_${randomBytes(6).toString("hex")}`,
    `whsec_${randomBytes(32).toString("base64")}`,
  ];
  await changeWebhooks(home.folder, (webhooks) => {
    const same = webhooks.find((it) => it.url === url && it.agentId === agentId);
    if (same)
      throw new QuorateError(
        "conflict",
        `That is webhook ${same.id} already. For a new secret, remove it first.`,
      );
    return [...webhooks, { id, url, secret, agentId, consoleUrl, after: { number, timestamp } }];
  });
  context.output.result({ id, url, agentId: agentId ?? null, secret }, [
    `Added webhook ${id}, for ${agent?.name ?? "every agent that this home's node serves"}.`,
    `Its secret, which is shown only now: ${secret}`,
  ]);
}
