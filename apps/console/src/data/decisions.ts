// Decisions, and whom they wait for. All of it is read from the chain, but for the signatures that members hold.
import {
  type Agent,
  type Confirmation,
  committerRoutes,
  confirmationTypedData,
  ETH,
  groupBy,
  paymentOf,
} from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import {
  type Attempt,
  assetOf,
  findAttempts,
  findObstacle,
  formatAmount,
  getAwaitedFunder,
  getDecisionState,
  getLoggedDecision,
  getOpenDecisions,
  isOpen,
  type LoggedDecision,
  type Outline,
  outlineDecisions,
  readOutlined,
  totalOf,
} from "@quorate/sdk/internal";
import { queryOptions, type UseQueryResult, useQueries, useQuery } from "@tanstack/react-query";
import { type Address, getAddress, type Hash, toEventSelector, verifyTypedData } from "viem";
import { SWEEP_MS } from "./live.ts";
import { type Network, useNetwork } from "./network.ts";
import { committeeOf } from "./records.ts";

const CANCELLED = toEventSelector("Cancelled(uint256,bytes32)");

/** `funder` is set while a run above its mandate lacks that funder's approval. */
export type Waiting = { agent: Agent; decision: sdk.Decision; approver?: Address; funder?: Address };

type Docket = { outlines: Outline[]; open: Omit<Waiting, "agent">[] };

function docketOf({ connection, getLatest }: Network, agentId: number) {
  return queryOptions({
    queryKey: ["agent", agentId, "docket"],
    // It is renewed when a block touches the agent, so a page that opens need not read it again.
    staleTime: 30_000,
    structuralSharing: false,
    async queryFn(): Promise<Docket> {
      const pin = await getLatest();
      const outlines = await outlineDecisions(connection, agentId, pin);
      const decisions = await getOpenDecisions(connection, agentId, outlines, pin);
      if (decisions.length === 0) return { outlines, open: [] };
      const { holder } = await sdk.getApprover(connection, agentId, { blockHash: pin.hash });
      const open = decisions.map(async (decision) => ({
        decision,
        approver: decision.status === "awaiting-human" ? holder : undefined,
        funder: await getAwaitedFunder(connection, decision.action, pin),
      }));
      return { outlines, open: await Promise.all(open) };
    },
  });
}

/** An agent's decisions in outline, newest first, and those that are open in full. */
export function useDocket(agentId: number): UseQueryResult<Docket> {
  return useQuery(docketOf(useNetwork(), agentId));
}

export type AllWaiting = { waiting: Waiting[]; isLoading: boolean; failed: UseQueryResult<unknown>[] };

/** What waits for a person at any of `agents`, soonest to expire first. */
export function useWaiting(agents: readonly Agent[]): AllWaiting {
  const network = useNetwork();
  const deciding = agents.filter(({ role }) => role !== "human");
  const dockets = useQueries({ queries: deciding.map(({ agentId }) => docketOf(network, agentId)) });
  const waiting = deciding
    .flatMap((agent, index) => dockets[index]?.data?.open.map((it) => ({ agent, ...it })) ?? [])
    .filter(({ approver, funder }) => approver ?? funder)
    .sort((a, b) => a.decision.deadline - b.decision.deadline);
  return {
    waiting,
    isLoading: dockets.some(({ isPending }) => isPending),
    failed: dockets.filter(({ error }) => error),
  };
}

async function readDecision(
  { connection }: Network,
  agentId: number,
  decisionId: Hash,
): Promise<LoggedDecision> {
  const toBlock = Number(await connection.client.getBlockNumber());
  const state = await getDecisionState(connection, decisionId, { blockNumber: toBlock });
  // Else a link could show one agent's name over another's payment.
  if (state?.agentId !== agentId)
    throw new sdk.QuorateError(
      "not_found",
      "This agent has no such decision. Check that the whole link was copied.",
    );
  return getLoggedDecision(connection, { decisionId, state, toBlock });
}

/** The decisions of these outlines. One that has ended is read again only when it is tried again. */
export function useOutlined(agentId: number, outlines: readonly Outline[]): UseQueryResult<sdk.Decision>[] {
  const { connection, getLatest } = useNetwork();
  async function read(outline: Outline): Promise<sdk.Decision> {
    const [logged] = await readOutlined(connection, { agentId, outlines: [outline], pin: await getLatest() });
    if (logged) return logged.decision;
    throw new sdk.QuorateError("unavailable", `The chain does not show decision ${outline.decisionId}.`);
  }
  const queries = outlines.map((outline) => ({
    queryKey: [
      outline.mayBeOpen ? "agent" : "ended",
      agentId,
      "outlined",
      outline.decisionId,
      outline.blockNumber,
    ],
    queryFn: () => read(outline),
    ...(!outline.mayBeOpen && { staleTime: Number.POSITIVE_INFINITY, refetchInterval: false as const }),
  }));
  return useQueries({ queries });
}

export type Case = {
  decision: sdk.Decision;
  approver: Address;
  /** The funder whose approval it lacks. */
  funder: Address | undefined;
  /** Why an approved action would not run now. */
  blocked: string | undefined;
  /** What its payer lacks, as a sentence. */
  shortfall: string | undefined;
  earlier: Attempt[];
  /** Whether an earlier attempt differed. */
  isChanged: boolean;
  /** It is absent if a change to the agent cancelled it. `by` is absent unless the transaction shows it. */
  cancelled: { blockNumber: number; by: Address | undefined } | undefined;
};

export function useDecision(agentId: number, decisionId: Hash): UseQueryResult<Case> {
  const network = useNetwork();
  const { connection } = network;
  return useQuery({
    queryKey: ["agent", agentId, "decision", decisionId],
    // A funder's approval and a deposit are no events of the agent's.
    refetchInterval: ({ state: { data } }) => (data?.funder || data?.shortfall ? 10_000 : SWEEP_MS),
    async queryFn() {
      const logged = await readDecision(network, agentId, decisionId);
      const { decision } = logged;
      const [{ holder }, { blocked, awaitsFunder }, shortfall, attempts, isChanged, cancelled] =
        await Promise.all([
          sdk.getApprover(connection, agentId),
          findObstacle(connection, decision),
          isOpen(decision) ? findShortfall(network, decision) : undefined,
          decision.attempt > 1 ? findAttempts(connection, decision) : [],
          sdk.hasChanged(connection, decision),
          findCancellation(network, logged),
        ]);
      const earlier = attempts.filter(({ attempt }) => attempt < decision.attempt);
      return {
        decision,
        approver: holder,
        funder: awaitsFunder,
        blocked,
        shortfall,
        earlier,
        isChanged,
        cancelled,
      };
    },
  });
}

async function findCancellation(
  { connection }: Network,
  { decision, last }: LoggedDecision,
): Promise<Case["cancelled"]> {
  if (decision.status !== "cancelled" || last.topics[0] !== CANCELLED) return undefined;
  const sent = await connection.client.getTransaction({ hash: last.transactionHash }).catch(() => undefined);
  // The event names nobody, and a call through another contract may have been anyone's to send.
  const isDirect = sent?.to && getAddress(sent.to) === connection.deployment.contracts.Decisions;
  return { blockNumber: Number(last.blockNumber), by: isDirect ? getAddress(sent.from) : undefined };
}

/** What the payer lacks of an asset that a decision needs. A token that gives no balance is left to the dry run. */
export async function findShortfall(
  { connection, site }: Network,
  decision: sdk.Decision,
): Promise<string | undefined> {
  const { agentId, action, bounds } = decision;
  const run = sdk.runOf(connection, action);
  const payment = paymentOf(action);
  const leaving = bounds.map(({ asset, max }) => ({ asset, amount: asset === ETH ? action.value : -max }));
  const needs = (run?.lines ?? (payment ? [payment] : leaving)).filter(({ amount }) => amount > 0n);
  const payer = run?.funder ?? (await sdk.getAgent(connection, agentId)).account;
  for (const [address, own] of groupBy(needs, ({ asset }) => asset)) {
    const held = await sdk.getBalance(connection, address, payer).catch(() => undefined);
    if (held === undefined || held >= totalOf(own)) continue;
    const asset = assetOf(await sdk.getToken(connection, address), site.tokens);
    return `The ${run?.funder ? "funder" : "wallet"} holds ${formatAmount(held, asset)}, and this needs ${formatAmount(totalOf(own), asset)}.`;
  }
  return undefined;
}

const MEMBER_MS = 5_000;

/** The approver's signature of this attempt, if a member holds it for a relayer. Members show those to anyone. */
export function useSignature(agent: Agent, decision: sdk.Decision): Confirmation | undefined {
  const network = useNetwork();
  const { connection, guest } = network;
  const { agentId, decisionId, attempt, action, bounds, epoch: agentEpoch, status } = decision;
  const held = useQuery({
    queryKey: ["signatures", agent.committeeId],
    enabled: status === "awaiting-human",
    async queryFn() {
      const { members } = await committeeOf(network, agent);
      const input = { known: [], waitMs: 0 };
      const answers = await Promise.allSettled(
        members.map((it) => guest.call(it, committerRoutes.pullRelayWork, input, { timeoutMs: MEMBER_MS })),
      );
      return answers.flatMap((it) => (it.status === "fulfilled" ? it.value.confirmations : []));
    },
  }).data;
  const signatures = [
    ...new Set(held?.flatMap(({ confirmation: it }) => (it.decisionId === decisionId ? it.signature : []))),
  ];

  const { data } = useQuery({
    queryKey: ["agent", agentId, "signature", decisionId, attempt, signatures],
    enabled: signatures.length > 0,
    async queryFn(): Promise<Confirmation | null> {
      const { holder: address, humanEpoch: approverEpoch } = await sdk.getApprover(connection, agentId);
      const message = { decisionId, attempt, action, bounds, agentEpoch, approverEpoch };
      const typedData = confirmationTypedData(connection.deployment, message);
      for (const signature of signatures) {
        const confirmation = { version: 1 as const, agentId, decisionId, action, bounds, signature };
        const isOwn = await verifyTypedData({ ...typedData, address, signature }).catch(() => false);
        // Only the chain can judge a contract's signature.
        if (isOwn || !(await sdk.checkConfirmation(connection, confirmation))) return confirmation;
      }
      return null;
    },
  });
  return (status === "awaiting-human" && data) || undefined;
}
