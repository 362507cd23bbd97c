import { testToken } from "@quorate/contracts/testing";
import type { TestSafe } from "@quorate/deploy/testing";
import { ETH, QuorateError } from "@quorate/protocol";
import {
  getBalance,
  grantMandateTransaction,
  MAX_RUN_LINES,
  type RunLine,
  resolveAgent,
  runAction,
  runCalls,
  setPolicyTransaction,
} from "@quorate/sdk";
import { type Address, encodeFunctionData, type Hex, parseEther, type TransactionReceipt } from "viem";
import { commit, DEADLINE, mint } from "./agent.ts";
import type { BenchChain } from "./chain.ts";
import type { BenchCommittee } from "./committee.ts";
import { deployToken } from "./payments.ts";
import { accountOf, hashOf } from "./seeded.ts";

export const LINES = 100;

const AMOUNT = parseEther("250");
const FUNDS = 10_000n * AMOUNT;
const LIMITS = { perDecision: FUNDS, perPeriod: FUNDS, period: 86_400 };

type Runs = Record<"own" | "mandate" | "multiSend" | "largest", TransactionReceipt>;

const payeesOf = (name: string, length: number): Address[] =>
  Array.from({ length }, (_, index) => accountOf(`${name} ${index}`).address);

/** Pays the same listed payees from an agent's account, under a Safe's mandate and by the Safe's own MultiSend. */
export async function payRuns(chain: BenchChain, committee: BenchCommittee, safe: TestSafe): Promise<Runs> {
  const { connection } = chain;
  const label = "payroll";
  await mint(chain, committee, label);
  const { agentId, account, transfers } = await resolveAgent(connection, label);
  const token = await deployToken(chain);
  const onToken = (
    functionName: "mint" | "approve" | "transfer",
    to: Address,
    amount: bigint,
  ): { to: Address; data: Hex } => ({
    to: token,
    data: encodeFunctionData({ abi: testToken.abi, functionName, args: [to, amount] }),
  });
  for (const payer of [account, safe.address]) await chain.send(onToken("mint", payer, FUNDS));

  function list(payees: Address[]): Promise<unknown> {
    const budgets = [ETH, token].map((asset) => ({ asset, ...LIMITS }));
    const policy = { budgets, anyPayee: false, payees, calls: runCalls(connection), approver: 0 };
    return chain.send(setPolicyTransaction(connection, { agentId, policy }));
  }

  function run(name: string, payees: Address[], funder?: Address): Promise<TransactionReceipt> {
    const lines = payees.map(
      (payee): RunLine => ({ key: hashOf(`${name} ${payee}`), payee, asset: token, amount: AMOUNT }),
    );
    const action = runAction(connection, { agentId, lines, funder });
    const bounds = [
      { asset: ETH, min: 0n, max: 0n },
      { asset: token, min: -action.allowance, max: -action.allowance },
    ];
    const verdict = {
      key: hashOf(name),
      attempt: 1,
      approved: true,
      needsHuman: false,
      deadline: DEADLINE,
      action,
      bounds,
    };
    return commit(chain, committee, { label, entries: 1, verdict });
  }

  async function requirePaid(payees: Address[], times: bigint): Promise<void> {
    const balances = await Promise.all(payees.map((payee) => getBalance(connection, token, payee)));
    if (balances.every((balance) => balance === times * AMOUNT)) return;
    throw new QuorateError("internal", "A run did not pay, so its gas means nothing. Fix the benchmark.");
  }

  const staff = payeesOf("staff", LINES);
  await list(staff);
  const grant = grantMandateTransaction(connection, {
    agentId,
    token,
    ...LIMITS,
    end: DEADLINE,
    transfers,
    payees: staff,
  });
  await safe.execute([onToken("approve", grant.to, FUNDS), grant]);
  // These fund the payees, and open both windows.
  await run("first", staff);
  await run("first under a mandate", staff, safe.address);
  const own = await run("second", staff);
  const mandate = await run("second under a mandate", staff, safe.address);
  const multiSend = await safe.execute(staff.map((payee) => onToken("transfer", payee, AMOUNT)));
  await requirePaid(staff, 5n);

  const newcomers = payeesOf("newcomer", MAX_RUN_LINES);
  await list(newcomers);
  const largest = await run("largest", newcomers);
  await requirePaid(newcomers, 1n);
  return { own, mandate, multiSend, largest };
}
