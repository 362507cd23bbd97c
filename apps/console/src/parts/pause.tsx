import { getAgent, pauseTransaction, resumeTransaction } from "@quorate/sdk";
import type { ReactNode } from "react";
import { useAgent } from "../data/chain.ts";
import { useNetwork } from "../data/network.ts";
import { nameOf } from "../words/text.ts";
import { type Change, ChangeForm, findOpen } from "./change.tsx";

/** A long history must not keep an owner from the button. */
const LISTING_MS = 2_000;

/** It stands in the bar on each of an agent's pages. */
export function PauseButton({ agentId }: { agentId: number }): ReactNode {
  const { connection } = useNetwork();
  const agent = useAgent(agentId).data;
  if (!agent || agent.role === "human") return null;
  const { paused, owner } = agent;
  const verb = paused ? "Resume" : "Pause";

  const prepare = async (): Promise<Change> => ({
    agentId,
    title: `${verb} ${nameOf(agent)}`,
    signer: owner,
    terms: [
      paused
        ? "It answers and pays again, from its wallet and under its mandates."
        : "It answers nothing and pays nothing, from its wallet or under a mandate, until it is resumed.",
    ],
    open: {
      decisions: await Promise.race([
        findOpen(connection, agentId),
        new Promise<null>((resolve) => setTimeout(resolve, LISTING_MS, null)),
      ]),
      fate: paused ? "can then be paid" : "will wait, and may expire meanwhile",
    },
    transactions: [(paused ? resumeTransaction : pauseTransaction)(connection, agentId)],
    watch: async () => (await getAgent(connection, agentId)).paused,
  });
  return (
    <div className="pause">
      <ChangeForm label={verb} tone={paused ? undefined : "danger"} prepare={prepare} />
    </div>
  );
}
