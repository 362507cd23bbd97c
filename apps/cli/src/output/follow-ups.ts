import type { Home } from "@quorate/home/open";
import type { FollowUp } from "../agents/follow-ups.ts";
import type { Answered } from "../operations/ask.ts";
import { decisionJson, describeDecision } from "./decision.ts";
import { quoted } from "./terminal.ts";

export function answerJson({ interaction, followUps }: Answered): object {
  const { seq, hash, response, sources, memory, txHash, record, votes } = interaction;
  const { executor } = record.header;
  return {
    seq,
    hash,
    response,
    sources,
    memory,
    executor,
    votes,
    txHashes: [txHash],
    followUps: followUps.map(followUpJson),
  };
}

export function followUpJson(followUp: FollowUp): object {
  if ("error" in followUp) return followUp;
  const { name, kind, interaction, decision } = followUp;
  const { seq, hash, response, txHash } = interaction;
  return { name, kind, seq, hash, response, txHashes: [txHash], ...(decision && decisionJson(decision)) };
}

export async function describeFollowUp(home: Home, followUp: FollowUp): Promise<string[]> {
  const heading = `Then a ${followUp.kind} went to ${followUp.name}`;
  if ("error" in followUp) return ["", `${heading}. ${followUp.error.message}`];
  const { interaction, decision } = followUp;
  const lines = decision ? await describeDecision(home, decision) : quoted(interaction.response);
  return ["", `${heading}, as its interaction #${interaction.seq}:`, ...lines];
}
