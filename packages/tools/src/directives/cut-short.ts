// Which of a standing order's runs an edit of the agent has ended. Members ask it to know whether to run a slot again,
// and the rerun's tool asks it at the job's pin, so that no member's word can bring back any other run.
import {
  type Agent,
  decisionIdOf,
  firingIdOf,
  followUpsOf,
  type InteractionRecord,
  type Landed,
  type Pin,
  type Request,
  requestIdOf,
  type Trigger,
} from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import { readEach, wasCancelledByChange } from "@quorate/sdk/internal";
import type { Hash } from "viem";

type Past = {
  connection: Connection;
  agent: Pick<Agent, "agentId" | "account" | "epoch">;
  pin: Pin;
  answerTo(
    requestId: Hash,
  ): Promise<(Omit<Landed, "record"> & { record?: InteractionRecord | undefined }) | undefined>;
};

/** The runs of a slot's latest draft that nothing but an edit has ended, and the interaction that drafted them. */
export async function findCutShort(
  { connection, agent: { agentId, account, epoch }, pin, answerTo }: Past,
  trigger: Trigger,
  time: number,
): Promise<{ seq: number; runs: Request[] } | undefined> {
  const draftIn = (rerun?: number): ReturnType<Past["answerTo"]> =>
    answerTo(firingIdOf(agentId, trigger, { kind: "slot", time, rerun }));
  let last = await draftIn();
  if (!last?.record) return undefined;
  for (let later = last.record.header.epoch + 1; later <= epoch; later++)
    last = (await draftIn(later)) ?? last;
  const { record } = last;
  if (!record || record.header.epoch >= epoch) return undefined;

  const found = await readEach(followUpsOf({ ...last, record }, account), async (run) => {
    const answer = await answerTo(requestIdOf(connection.deployment, run));
    // Past its deadline it would have lapsed anyway, and members forget whether it was withdrawn.
    if (!answer) return pin.timestamp <= run.deadline ? [run] : [];
    const key = answer.record?.header.verdict?.key;
    return key && (await wasCancelledByChange(connection, decisionIdOf(agentId, key), pin)) ? [run] : [];
  });
  const runs = found.flat();
  return runs.length > 0 ? { seq: last.seq, runs } : undefined;
}
