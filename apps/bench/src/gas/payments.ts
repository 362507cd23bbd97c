import { testToken } from "@quorate/contracts/testing";
import { Action, ETH, QuorateError } from "@quorate/protocol";
import { getBalance, resolveAgent, setPolicyTransaction } from "@quorate/sdk";
import { type Address, encodeFunctionData, type Hex, parseEther, type TransactionReceipt } from "viem";
import { commit, DEADLINE, mint } from "./agent.ts";
import type { BenchChain } from "./chain.ts";
import type { BenchCommittee } from "./committee.ts";
import { accountOf, hashOf } from "./seeded.ts";

/** A wallet, and its way of making a call. `round` counts its payments from 0. */
export type Payer = {
  address: Address;
  pay(call: { to: Address; data: Hex }, round: number): Promise<TransactionReceipt>;
};

const AMOUNT = parseEther("250");
const payee = accountOf("payee").address;

export function deployToken(chain: BenchChain): Promise<Address> {
  return chain.deployContract({ ...testToken, args: ["Dollar", "USD", 18] });
}

/** Funds a wallet and pays twice. Gives the second receipt, once balances show that both payments were made. */
export async function paySteadily(
  chain: BenchChain,
  token: Address,
  payer: Payer,
): Promise<TransactionReceipt> {
  const { abi } = testToken;
  const funding = encodeFunctionData({ abi, functionName: "mint", args: [payer.address, 100n * AMOUNT] });
  await chain.send({ to: token, data: funding });
  const before = await getBalance(chain.connection, token, payee);

  const call = {
    to: token,
    data: encodeFunctionData({ abi, functionName: "transfer", args: [payee, AMOUNT] }),
  };
  await payer.pay(call, 0);
  const receipt = await payer.pay(call, 1);
  if ((await getBalance(chain.connection, token, payee)) !== before + 2n * AMOUNT) {
    throw new QuorateError(
      "internal",
      `${payer.address} did not pay, so its gas means nothing. Fix the benchmark.`,
    );
  }
  return receipt;
}

/** An agent with ETH and `token` budgeted, whose bounds cover both as an executor's would. */
export async function createAgentPayer(
  chain: BenchChain,
  committee: BenchCommittee,
  token: Address,
): Promise<Payer> {
  const label = "treasury";
  await mint(chain, committee, label);
  const { agentId, account } = await resolveAgent(chain.connection, label);
  const limits = { perDecision: AMOUNT, perPeriod: 10n * AMOUNT, period: 86_400 };
  const budgets = [ETH, token].map((asset) => ({ asset, ...limits }));
  const policy = { budgets, anyPayee: true, payees: [], calls: [], approver: 0 };
  await chain.send(setPolicyTransaction(chain.connection, { agentId, policy }));

  return {
    address: account,
    pay({ to, data }, round) {
      const verdict = {
        key: hashOf(`invoice-${round}`),
        attempt: 1,
        approved: true,
        needsHuman: false,
        deadline: DEADLINE,
        action: Action.parse({ target: to, data }),
        bounds: [
          { asset: ETH, min: 0n, max: 0n },
          { asset: token, min: -AMOUNT, max: -AMOUNT },
        ],
      };
      return commit(chain, committee, { label, entries: 1, verdict });
    },
  };
}
