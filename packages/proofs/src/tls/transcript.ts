// What a session must have sent, and what of it may stay hidden. Provers follow these rules and committers check them.
import { DEFAULT_SECRET_HEADER, type NotarizedSite, sameJson, type Transcript } from "@quorate/protocol";
import type { WebQuery } from "@quorate/tools";
import { headersFor } from "../web/http.ts";
import type { Ranges } from "./party-process.ts";

type Query = WebQuery<NotarizedSite>;

export function secretHeaderOf({
  secret,
  header = DEFAULT_SECRET_HEADER,
}: NotarizedSite): string | undefined {
  return secret === undefined ? undefined : header;
}

/**
 * A request as it goes on the wire, but for the order of its headers, which the library shuffles.
 *
 * The target is the whole URL. Hidden bytes could hold line breaks and a Host header of their own, and so reach
 * another site behind the same certificate; a server must ignore Host when the target names the host.
 */
export function requestFor(
  { site, url }: Query,
  credential: string,
): { headers: Record<string, string>; text: string } {
  const name = secretHeaderOf(site);
  const headers = { ...headersFor(url), ...(name && { [name]: credential }) };
  const lines = Object.entries(headers).map(([key, value]) => `${key}: ${value}`);
  return { headers, text: [`GET ${url.href} HTTP/1.1`, ...lines, "", ""].join("\r\n") };
}

function secretIn(site: NotarizedSite, sent: string): Ranges[number] | undefined {
  const name = secretHeaderOf(site);
  const [start, end] = (name && new RegExp(`\r\n${name}: ([^\r]+)`, "d").exec(sent)?.indices?.[1]) || [];
  return start === undefined || end === undefined ? undefined : { start, end };
}

/** All of a request but the value of the site's secret header. */
export function rangesToReveal(site: NotarizedSite, sent: string): Ranges {
  const secret = secretIn(site, sent);
  if (!secret) return [{ start: 0, end: sent.length }];
  return [
    { start: 0, end: secret.start },
    { start: secret.end, end: sent.length },
  ];
}

/** Why a transcript is not that of this call, if it is not. */
export function faultIn(query: Query, { host, sent, received }: Transcript): string | undefined {
  const { site } = query;
  if (host !== site.host) return `is of a session with ${host}, not ${site.host}`;

  const text = Buffer.from(sent.bytes, "base64").toString("latin1");
  if (!sameJson(sent.revealed, rangesToReveal(site, text)))
    return "hides more or less of the request than its secret";
  const { start = 0, end = 0 } = secretIn(site, text) ?? {};
  const inOrder = (request: string): string[] => {
    const lines = request.split("\r\n");
    return [...lines.slice(0, 1), ...lines.slice(1, -2).sort(), ...lines.slice(-2)];
  };
  const due = requestFor(query, "\0".repeat(end - start)).text;
  if (!sameJson(inOrder(text), inOrder(due))) return "is of another request";

  const whole = [{ start: 0, end: Buffer.byteLength(received.bytes, "base64") }];
  return sameJson(received.revealed, whole) ? undefined : "hides part of the response";
}

/** A response with its cookies redacted, since one can be as good as the secret that earned it. */
export function withoutCookies(received: Buffer): Buffer {
  const text = received.toString("latin1");
  const heads = /^(?:HTTP\/1\.1 1\d\d.*?\r\n\r\n)*.*?\r\n\r\n/s.exec(text)?.[0] ?? text;
  const struck = heads.replace(/(?<=\r\nset-cookie:)[^\r]*/gi, (value) => "*".repeat(value.length));
  return Buffer.from(struck + text.slice(heads.length), "latin1");
}

/** Whether text holds a secret as it is, or as JSON, a URL or base64 would spell it. */
export function holdsSecret(text: string, secret: string): boolean {
  const json = JSON.stringify(secret).slice(1, -1);
  // In base64 it has three spellings, by where it starts. The characters at each end also depend on its neighbours.
  const inBase64 = [0, 1, 2].flatMap((offset) =>
    (["base64", "base64url"] as const).map((encoding) =>
      Buffer.from(secret.slice(offset, secret.length - ((secret.length - offset) % 3))).toString(encoding),
    ),
  );
  const spellings = [secret, json, json.replaceAll("/", "\\/"), encodeURIComponent(secret), ...inBase64];
  return spellings.some((spelling) => text.includes(spelling));
}
