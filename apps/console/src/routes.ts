import { schema } from "@quorate/protocol";
import type { Hash } from "viem";

export const tabs = ["history", "decisions", "payments", "pay", "sources", "chat", "settings"] as const;
export type Tab = (typeof tabs)[number];

export type Route =
  | { page: "agents" | "inbox" | "team" | "missing" }
  /** `upTo` is the latest interaction on a page of history. Without it the page follows the newest. */
  | { page: "agent"; agentId: number; tab: Tab; upTo?: number }
  | { page: "interaction"; agentId: number; seq: number }
  | { page: "decision"; agentId: number; decisionId: Hash };

export const hrefs = {
  agents: "#/",
  inbox: "#/inbox",
  team: "#/team",
  agent: (agentId: number, tab: Tab = "history"): string => `#/agents/${agentId}/${tab}`,
  history: (agentId: number, upTo: number): string => `#/agents/${agentId}/history/${upTo}`,
  interaction: (agentId: number, seq: number): string => `#/agents/${agentId}/interactions/${seq}`,
  decision: (agentId: number, decisionId: Hash): string => `#/agents/${agentId}/decisions/${decisionId}`,
};

function numberIn(text = ""): number | undefined {
  return /^[1-9]\d{0,14}$/.test(text) ? Number(text) : undefined;
}

export function parseRoute(hash: string): Route {
  const path = hash.replace(/^#?\/?|\/$/g, "");
  if (path === "" || path === "agents") return { page: "agents" };
  if (path === "inbox" || path === "team") return { page: path };

  const [, id, section = "history", item] = /^agents\/(\w+)(?:\/(\w+)(?:\/(\w+))?)?$/.exec(path) ?? [];
  const agentId = numberIn(id);
  if (!agentId) return { page: "missing" };
  const tab = tabs.find((it) => it === section);
  const seq = numberIn(item);
  const decisionId = schema.hash.safeParse(item).data;
  if (tab && item === undefined) return { page: "agent", agentId, tab };
  if (tab === "history" && seq) return { page: "agent", agentId, tab, upTo: seq };
  if (section === "interactions" && seq) return { page: "interaction", agentId, seq };
  if (tab === "decisions" && decisionId) return { page: "decision", agentId, decisionId };
  return { page: "missing" };
}
