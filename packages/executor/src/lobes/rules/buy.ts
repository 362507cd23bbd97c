import { isDelivery } from "@quorate/protocol";
import { clip, quote } from "@quorate/sdk/internal";
import type { Turn } from "../lobe.ts";

const MAX_QUOTE_LENGTH = 16_000;

/** The whole request. A full stop after it is not part of the URL. */
const BUY = /^(?:please )?buy <?(https?:\/\/[^\s<>]{1,1000}?)>?\.?$/i;

/** Carries out "buy URL" and reports what came of it, or gives `undefined` for any other request. */
export async function obeyBuyOrder({
  request: { origin, text },
  tools,
  call,
}: Turn): Promise<string | undefined> {
  if (origin.kind === "reply") {
    if (!isDelivery(origin.answer)) return undefined;
    const { directive } = origin.cause.part.call;
    const url = (directive?.type === "request" && directive.proposal?.purchase?.url) || "";
    const lines = clip(text, MAX_QUOTE_LENGTH).split(/\r\n?|\n/);
    return [`Buying ${quote(url)} gave this (unverified):`, ...lines.map((line) => `> ${line}`)].join("\n");
  }
  const [, url] = BUY.exec(text.trim().replace(/\s+/g, " ")) ?? [];
  if (url === undefined) return undefined;
  if (!tools.some(({ name }) => name === "buy"))
    return 'I cannot do that, because my owner has listed no "purchases".';
  const observation = await call("buy", { url });
  return observation.ok ? `I propose to buy ${quote(url)}.` : observation.message;
}
