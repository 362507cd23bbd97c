// From a response to what a lobe is shown. Committers repeat it, so it depends on the bytes alone.
import { MIMEType } from "node:util";
import type { Observation } from "@quorate/protocol";
import { clip, quote } from "@quorate/sdk/internal";
import { failure, JSON_PATH_STEP, success, type WebQuery, type WebResult } from "@quorate/tools";
import { convert } from "html-to-text";
import type { HttpResponse } from "./http.ts";

export const MAX_VALUE_LENGTH = 16_000;
const MAX_DEPTH = 64;
/** The HTML parser's time grows with the square of the tags left open. */
const MAX_TAGS = 20_000;

const exactJson = JSON as JSON & { rawJSON(text: string): object; isRawJSON(value: unknown): boolean };

/** Where a response says to go instead. */
export function redirectOf({ status, headers }: HttpResponse, from: URL): URL | undefined {
  if (![301, 302, 303, 307, 308].includes(status) || headers.location === undefined) return undefined;
  return URL.parse(headers.location, from) ?? undefined;
}

export function observe({ site, url, path }: WebQuery, response: HttpResponse): Observation {
  const { status } = response;
  if (status !== 200) return failure("http_error", `The host answered with HTTP status ${status}.`);

  const value = textOf(response, path);
  if (typeof value !== "string") return value;
  return success({
    url: url.href,
    value: clip(value, MAX_VALUE_LENGTH),
    ...(value.length > MAX_VALUE_LENGTH && { more: true }),
    verification: site.verification,
  } satisfies WebResult);
}

/** A response's text, or the value at a path of its JSON. */
export function textOf({ headers, body }: HttpResponse, path?: string): string | Observation {
  const type = typeOf(headers["content-type"]);
  const isPacked = (headers["content-encoding"] ?? "identity").toLowerCase() !== "identity";
  const text = isPacked ? undefined : decode(body, type);
  if (text === undefined)
    return failure("unreadable", "The response is not text, HTML or JSON. Use another URL.");
  return path !== undefined ? select(text, path) : /html/.test(type.subtype) ? textOfHtml(text) : text;
}

function typeOf(header = "text/plain"): MIMEType {
  try {
    return new MIMEType(header);
  } catch {
    return new MIMEType("application/octet-stream");
  }
}

function decode(body: Buffer, { type, subtype, params }: MIMEType): string | undefined {
  if (type !== "text" && !/(^|\+)(json|xml)$/.test(subtype)) return undefined;
  try {
    return new TextDecoder(params.get("charset") ?? "utf-8").decode(body);
  } catch {
    return undefined;
  }
}

function textOfHtml(html: string): string | Observation {
  if (html.split("<", MAX_TAGS + 2).length > MAX_TAGS + 1) {
    return failure("unreadable", `The page has over ${MAX_TAGS} tags. Use a smaller one.`);
  }
  const asBlock = { format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } };
  return convert(html, {
    wordwrap: false,
    limits: { maxDepth: MAX_DEPTH * 2 },
    selectors: [
      ...["img", "svg", "template", "noscript"].map((selector) => ({ selector, format: "skip" })),
      ...["tr", "h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({ selector, ...asBlock })),
      // Two numbers in neighbouring cells must not read as one.
      ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { suffix: " | " } })),
    ],
  }).trim();
}

/** The value at a path: a string as itself, and anything else as JSON. */
function select(text: string, path: string): string | Observation {
  let value = parseExactly(text);
  if (value === undefined) {
    return failure(
      "unreadable",
      `The response is not JSON, or is over ${MAX_DEPTH} deep. Leave out the path.`,
    );
  }
  for (const [step, name, index, ...quoted] of path.matchAll(JSON_PATH_STEP)) {
    value = index === undefined ? fieldOf(value, name ?? quoted.join("")) : itemOf(value, Number(index));
    if (value === undefined) {
      return failure("no_such_path", `The response has nothing at ${quote(step)}. Try a shorter path.`);
    }
  }
  return typeof value === "string" ? value : JSON.stringify(value);
}

function fieldOf(value: unknown, name: string): unknown {
  const isMap =
    typeof value === "object" && value !== null && !Array.isArray(value) && !exactJson.isRawJSON(value);
  return isMap && Object.hasOwn(value, name) ? Reflect.get(value, name) : undefined;
}

function itemOf(value: unknown, index: number): unknown {
  return Array.isArray(value) ? value.at(index) : undefined;
}

/** Numbers keep their digits, which a double would round. */
function parseExactly(text: string): unknown {
  try {
    // Without a bound, whether the stack overflows would differ between nodes.
    if (!isShallow(JSON.parse(text), MAX_DEPTH)) return undefined;
    return JSON.parse(text, (_key, value, context?: { source: string }) =>
      typeof value === "number" && context ? exactJson.rawJSON(context.source) : value,
    );
  } catch {
    return undefined;
  }
}

function isShallow(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((item) => isShallow(item, depth - 1));
}

/** A redirect that is not followed. Only a listed host's URL is given whole, since no other can be read. */
export function redirected(target: URL, { isListed }: { isListed: boolean }): Observation {
  const where = quote(clip(isListed ? target.href : `${target.protocol}//${target.host}`, 1_000));
  const fix = isListed ? "Read that URL instead." : "That is not a listed https host.";
  return failure("redirected", `The host redirects to ${where}. ${fix}`);
}
