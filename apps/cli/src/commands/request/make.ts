import { parseCoinAmount } from "@quorate/forms/asset";
import type { OpenAgent } from "@quorate/home/open";
import { parseDuration } from "@quorate/home/parse/duration";
import { type Action, DEFAULT_DEADLINE_SECONDS } from "@quorate/protocol";
import {
  awaitChainRequest,
  explainChainRequest,
  getPin,
  requestIdIn,
  requestTransaction,
} from "@quorate/sdk";
import { reread, timeAfter } from "@quorate/sdk/internal";
import { submit } from "../../agents/owner.ts";
import { resolveRequest } from "../../input/request.ts";
import { describeOutcome, outcomeJson } from "../../output/agent.ts";
import { reportRequest } from "../../output/request.ts";
import type { Context } from "../command.ts";

export type MakeOptions = { tip?: string; deadline?: string; session?: string; wait: boolean };

/** What `request ask` and `request propose` share: it sends the request, and waits for its outcome. */
export async function makeRequest(
  { output, unsigned, note }: Context,
  { home, connection, agent, nodes }: OpenAgent,
  options: MakeOptions,
  content: { text: string; key?: string; action?: Action; toleranceBps?: number },
): Promise<void> {
  const tip = parseCoinAmount(connection, options.tip ?? "0");
  const seconds = options.deadline === undefined ? DEFAULT_DEADLINE_SECONDS : parseDuration(options.deadline);
  const deadline = timeAfter(await getPin(connection)) + seconds;
  const terms = { agentId: agent.agentId, tip, deadline, session: options.session };
  const transactions = [requestTransaction(connection, { ...content, ...terms })];
  const subject = { agentId: agent.agentId, ...(content.key !== undefined && { key: content.key }) };
  const outcome = await submit(home, { from: nodes.signer.address, transactions, unsigned, note });
  const [sent] = outcome.sent;
  if (!sent) return output.result(outcomeJson(outcome), ["Nothing was sent.", ...describeOutcome(outcome)]);

  const id = requestIdIn(connection, sent);
  const find = `Do not repeat it: see \`quorate request show ${id}\`.`;
  note?.({
    words: `Request ${id} is on chain, so it may still happen. ${find}`,
    outcome: "may-still",
    subject,
  });
  if (!options.wait)
    return reportRequest(output, home, await resolveRequest(connection, String(id)), outcome);
  output.progress(
    `Request ${id} is on chain. If you stop waiting, look it up with: quorate request show ${id}`,
  );
  const { reason } = await reread(async () =>
    explainChainRequest(connection, nodes, await resolveRequest(connection, String(id))),
  );
  if (reason) output.progress(`No member takes it for now, so it may expire unanswered. One says: ${reason}`);
  const request = await reread(() => awaitChainRequest(connection, id, home.config.settings));
  const ending = request.seq > 0 ? "happened" : "did-not";
  note?.({
    words: `Request ${id} is ${request.outcome}: see \`quorate request show ${id}\`.`,
    outcome: ending,
    subject,
  });
  await home.settle();
  await reportRequest(output, home, request, outcome);
}
