// What an answer leaves behind, and how far other executors agree. Models never word a thing alike, so executors
// agree on what is done, and its words are held to what was said to them. Every signer must get the same result,
// so nothing here uses Unicode tables.

import { canonicalJson } from "../base/encoding.ts";
import { type Candidate, requestOf, responseOf, toolCallsOf } from "../history/record.ts";
import type { Request } from "../requests/request.ts";
import { citationsOf, type Directive, directivesIn, type ToolCall } from "../tools/call.ts";
import { countWords } from "./divergence.ts";

const ADDRESS = /0x[0-9a-f]{40}|(?<![\w.-])(?:[a-z0-9-]{1,63}\.){1,8}eth\b/g;
const DOMAIN = /(?<![\w.-])(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}\b/g;

const lowerCase = (text: string): string => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** The addresses and ENS names in a text, in lower case. */
export function addressesIn(text: string): string[] {
  return [...new Set(lowerCase(text).match(ADDRESS))];
}

export function stringsIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [String(value ?? "")];
  return Object.values(value).flatMap(stringsIn);
}

/** What a run was told: by its asker, in a team's turn, and by the sources that it read. */
export function evidenceOf(
  request: Pick<Request, "text" | "turn"> | undefined,
  calls: readonly ToolCall[],
): string {
  const cited = citationsOf(calls).flatMap(({ source_id, text }) => [source_id, text]);
  return lowerCase([request?.text, ...stringsIn(request?.turn?.data), ...cited].join("\n"));
}

/** The first number, address or domain name in `note` that `evidence` does not hold. */
export function inventedFigure(note: string, evidence: string): string | undefined {
  const figuresIn = (text: string): string[] => [
    ...(text.match(/0x[0-9a-f]+/g) ?? []),
    ...(text.match(DOMAIN) ?? []),
    ...(text.replace(/0x[0-9a-f]+/g, " ").match(/\d+(?:[.,]\d+)*/g) ?? []).map((it) =>
      it.replace(/,(?=\d{3}\b)/g, "").replace(/\.0+$/, ""),
    ),
  ];
  const given = new Set(figuresIn(evidence));
  return figuresIn(lowerCase(note)).find((figure) => !given.has(figure));
}

function effectOf(directive: Directive, request: Request | undefined): string {
  switch (directive.type) {
    case "remember":
      return "remember";
    case "forget":
      return `forget ${directive.seq}`;
    case "bind":
      // The title of a new session is free text, and one that was offered holds other conversations.
      return stringsIn(request?.turn?.data).includes(directive.session)
        ? `bind ${directive.session}`
        : "bind";
    case "request":
      return `ask ${directive.agentId} ${directive.proposal ? canonicalJson([directive.proposal, directive.run?.further ?? []]) : ""}`;
  }
}

type Footprint = {
  /** What it does, each in a form that is the same for executors who do the same. */
  effects: ReadonlySet<string>;
  /** The addresses that its response or its questions give, and that it was not told. */
  addresses: string[];
  /** The words of its notes and questions that it was not told. */
  words: string[];
  /** All that it said and saw. */
  text: string;
};

const footprints = new WeakMap<Candidate, Footprint>();

export function footprintOf(candidate: Candidate): Footprint {
  const known = footprints.get(candidate);
  if (known) return known;
  const [request, calls] = [requestOf(candidate), toolCallsOf(candidate)];
  const directives = directivesIn(calls);
  const evidence = evidenceOf(request, calls);
  const kept = directives
    .flatMap((it) => (it.type === "remember" || it.type === "request" ? it.text : []))
    .join("\n");
  const said = lowerCase(`${responseOf(candidate) ?? ""}\n${kept}`);
  const told = kept ? countWords(evidence) : new Map();
  let text: string | undefined;
  const footprint = {
    effects: new Set(directives.map((it) => effectOf(it, request))),
    addresses: addressesIn(said).filter((address) => !evidence.includes(address)),
    words: [...countWords(kept).keys()].filter((word) => !told.has(word)),
    get text(): string {
      text ??= lowerCase([said, ...stringsIn(calls)].join("\n"));
      return text;
    },
  };
  footprints.set(candidate, footprint);
  return footprint;
}
