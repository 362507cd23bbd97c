import { formatDuration } from "@quorate/home/parse/duration";
import type { HomeSource } from "@quorate/home/sources/catalog";
import type { Grant } from "@quorate/sdk";
import { table } from "./table.ts";

/** A row of the ledger: a grant, or a source that has none. */
export type LedgerEntry = Pick<HomeSource, "owner" | "freshness" | "onFailure"> & {
  sourceId: string;
  grant?: Grant & { agent: string };
};

const WARN_SECONDS = 7 * 86_400;

const HEADINGS = [
  "Source",
  "Owner",
  "Agent",
  "Askers",
  "Allowed purpose",
  "Freshness",
  "Revocation",
  "Failure behaviour",
];

export function formatTime(seconds: number): string {
  return new Date(seconds * 1_000).toISOString().replace(".000", "");
}

export function describeAskers({ askers }: Grant): string {
  return askers === "agent" ? "whoever may ask the agent" : askers.join(", ");
}

function describeEnd({ grantId, status, expires }: Grant): string {
  if (status === "revoked") return `Grant ${grantId} is revoked`;
  if (status === "expired") return `Grant ${grantId} expired ${formatTime(expires)}`;
  return `Grant ${grantId} expires ${formatTime(expires)}, or when the owner revokes it`;
}

function rowOf({ sourceId, owner, freshness, onFailure, grant }: LedgerEntry): string[] {
  return [
    sourceId,
    owner,
    grant?.agent ?? "none",
    grant ? describeAskers(grant) : "none",
    grant?.purpose ?? "none",
    `At most ${formatDuration(freshness)} old`,
    grant ? describeEnd(grant) : "Not granted",
    onFailure === "stop" ? "Stop, and draft nothing" : "Continue without it",
  ];
}

/** One line for each live grant that ends within a week of `now`. */
export function warningsOf(entries: readonly LedgerEntry[], now: number): string[] {
  return entries.flatMap(({ grant }) => {
    if (grant?.status !== "live" || grant.expires > now + WARN_SECONDS) return [];
    const { sourceId, agent, expires } = grant;
    return `The grant of ${sourceId} to ${agent} expires ${formatTime(expires)}. Renew it: quorate source grant ${sourceId} ${agent} --for 30d`;
  });
}

export function describeLedger(entries: readonly LedgerEntry[]): string[] {
  if (entries.length === 0) return ["There are no sources yet. Add one: quorate source add ID DIR"];
  return entries
    .map(rowOf)
    .flatMap(([id = "", ...cells]) => [
      "",
      id,
      ...table(
        cells.map((cell, index) => [HEADINGS[index + 1] ?? "", cell]),
        "  ",
      ),
    ])
    .slice(1);
}

/** A purpose is anyone's text, so nothing in it may end its cell or become a link or a tag. */
function toCell(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_~[\]<>|&]/g, "\\$&");
}

/** The ledger as a page. It has no date or path of its own, so it changes only when the grants do. */
export function markdownOf(entries: readonly LedgerEntry[], warnings: readonly string[]): string[] {
  const rows = [HEADINGS, HEADINGS.map(() => "---"), ...entries.map(rowOf)];
  return [
    "# Sources",
    "",
    "The chain holds the grants, and `quorate source list --markdown` writes this page from it.",
    "",
    ...rows.map((row) => `| ${row.map(toCell).join(" | ")} |`),
    ...(warnings.length > 0 ? ["", "## About to expire", "", ...warnings.map((it) => `- ${it}`)] : []),
  ];
}
