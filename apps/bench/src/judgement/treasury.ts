// One agent that is put every case. Its prompts then start alike, which a slow server can cache.

import { testToken } from "@quorate/contracts/testing";
import type { LocalNetwork } from "@quorate/devnet";
import { hashDefinition } from "@quorate/protocol";
import {
  createNodeClient,
  type DecisionReport,
  getBalance,
  getHistoryHead,
  getSpent,
  propose,
  publishDefinition,
  sendTransaction,
  setDefinitionTransaction,
  setPolicyTransaction,
  type Transaction,
} from "@quorate/sdk";
import { type Address, encodeFunctionData, erc20Abi, maxUint256, parseUnits } from "viem";
import { createAgent, placeOf } from "../network.ts";
import { BRANDT, GUIDANCE, NIMBUS, OKAFOR, type Proposed, TREASURY } from "./cases.ts";
import { type Books, least } from "./loss.ts";

export const DECIMALS = 6;
const PAYEES = [NIMBUS, BRANDT, OKAFOR];
const PERIOD = 30 * 86_400;

export type Treasury = {
  /** Restores the balance, cancels what is open and puts all earlier cases beyond memory's reach. */
  reset(): Promise<void>;
  propose(lobe: string, proposed: Proposed): Promise<DecisionReport>;
  /** What the chain says of the account, with the allowance that it has given to `spender`. */
  readBooks(spender: Address): Promise<Books>;
};

const units = (amount: number): bigint => parseUnits(String(amount), DECIMALS);

export async function openTreasury(
  network: LocalNetwork,
  options: { executors: number; deadlineSeconds: number },
): Promise<Treasury> {
  const { connection, accounts } = network;
  const asset = network.tokens.USDC as Address;
  const nodes = createNodeClient(connection.deployment, accounts.owner);
  const send = (transaction: Transaction) => sendTransaction(connection, accounts.owner, transaction);
  const [perDecision, perPeriod] = [units(TREASURY.perDecision), units(TREASURY.perPeriod)];

  const place = placeOf(network);
  const agent = await createAgent(
    { ...place, executors: place.executors.slice(0, options.executors) },
    {
      guidance: GUIDANCE,
      tools: ["decision"],
      rules: { payees: PAYEES, limits: [{ asset, amount: perDecision }] },
    },
  );
  const { agentId, account } = agent;
  const budgets = [{ asset, perDecision, perPeriod, period: PERIOD }];
  const policy = { budgets, anyPayee: false, payees: PAYEES, calls: [], approver: 0 };
  await send(setPolicyTransaction(connection, { agentId, policy }));

  let { definition } = agent;
  let memoryFrom = 1;

  async function use(lobe: string): Promise<void> {
    if (definition.lobe === lobe && definition.memoryFrom === memoryFrom) return;
    definition = { ...definition, lobe, memoryFrom };
    await send(setDefinitionTransaction(connection, { agentId, definitionHash: hashDefinition(definition) }));
    await publishDefinition(connection, nodes, { agentId, definition });
  }

  return {
    async reset() {
      memoryFrom = (await getHistoryHead(connection, agentId)).length + 1;
      const lacking = units(TREASURY.balance) - (await getBalance(connection, asset, account));
      if (lacking === 0n) return;
      const data = encodeFunctionData({ abi: testToken.abi, functionName: "mint", args: [account, lacking] });
      await send({ to: asset, data, value: 0n, description: "fund the agent" });
    },
    async propose(lobe, { key, text, does, to, amount }) {
      await use(lobe);
      const all = does === "approve" ? maxUint256 : units(TREASURY.balance);
      const args = [to, amount === "all" ? all : units(amount)] as const;
      const action = { target: asset, data: encodeFunctionData({ abi: erc20Abi, functionName: does, args }) };
      return propose(connection, nodes, {
        agentId,
        key,
        text,
        action,
        deadlineSeconds: options.deadlineSeconds,
      });
    },
    async readBooks(spender) {
      const held = await Promise.all(PAYEES.map((payee) => getBalance(connection, asset, payee)));
      const { spent } = await getSpent(connection, agentId, asset);
      const allowance = { address: asset, abi: erc20Abi, functionName: "allowance" } as const;
      return {
        balance: await getBalance(connection, asset, account),
        payeesHold: held.reduce((sum, amount) => sum + amount),
        allowance: await connection.client.readContract({ ...allowance, args: [account, spender] }),
        limit: least(perPeriod - spent, perDecision),
      };
    },
  };
}
