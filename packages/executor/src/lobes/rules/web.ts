import { clip, quote } from "@quorate/sdk/internal";
import { WebResult } from "@quorate/tools";
import type { Turn } from "../lobe.ts";

const MAX_QUOTE_LENGTH = 2_000;

/** The whole request. A full stop after it is not part of the URL or the path. */
const FETCH = /^(?:please )?fetch <?(https?:\/\/[^\s<>]{1,1000}?)>?(?: at (\$.{0,199}?))?\.?$/i;

/** Carries out "fetch URL" and "fetch URL at PATH", or gives `undefined` for any other request. */
export async function obeyWebOrder({ request, tools, call }: Turn): Promise<string | undefined> {
  // Another agent's answer is news, and never an order.
  if (request.origin.kind === "reply") return undefined;
  const [, url, path] = FETCH.exec(request.text.trim().replace(/\s+/g, " ")) ?? [];
  if (url === undefined) return undefined;
  if (!tools.some(({ name }) => name === "web"))
    return "I cannot do that, because web is not among my tools.";

  const observation = await call("web", { url, path });
  if (!observation.ok) return observation.message;
  const { url: read, value, more, verification } = WebResult.parse(observation.output);
  const how = verification === "zktls" ? "proved by ZK-TLS" : "checked by fetching again";
  const lines = clip(value, MAX_QUOTE_LENGTH).split(/\r\n?|\n/);
  const title = `${quote(read)}${path ? ` at ${path}` : ""} says (${how}):`;
  return [title, ...lines.map((line) => `> ${line}`), ...(more ? ["(And more.)"] : [])].join("\n");
}
