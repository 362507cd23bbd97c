import { isQuorateError } from "@quorate/protocol";
import { readBody } from "../gateway/callers.ts";
import type { Gateway } from "../gateway/gateway.ts";
import { completionOf, respond } from "./completion.ts";
import { isRetry, parseChat, SESSION_HEADER } from "./request.ts";

/** Sells a stranger one completion, or gives `undefined` if the call names no agent that has a price. */
export async function sellCompletion(
  gateway: Gateway,
  call: Request,
  origin?: string,
): Promise<Response | undefined> {
  gateway.admitStranger();
  const body = await readBody(call, false).catch((error) => {
    if (!isQuorateError(error, "invalid_input")) throw error;
  });
  const { model } = Object(body);
  const listing = typeof model === "string" ? await gateway.findListing(model.trim()) : undefined;
  const price = listing?.definition.price;
  if (!listing || !price) return undefined;

  const chat = parseChat(body, call.headers.get(SESSION_HEADER) ?? undefined);
  const { text, session, turn } = chat;
  const { interaction, receipt, headers } = await gateway.sell(
    { ...listing, price },
    {
      call,
      url: `${origin ?? new URL(call.url).origin}/v1/chat/completions`,
      text,
      contextId: session,
      sameness: ["chat", session, turn, text],
      isRepeatOf: ({ ending, isTold }) => typeof ending !== "object" && (!isTold || isRetry(call)),
    },
  );
  const completion = completionOf(listing.agent, interaction, { session, receipt });
  return respond(completion, chat, headers);
}
