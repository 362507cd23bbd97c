import {
  counter,
  falseToken,
  feeToken,
  puller,
  reverter,
  shifty,
  silentToken,
  testNft,
  testToken,
} from "@quorate/contracts/testing";
import { certify, registerTestCommittee } from "@quorate/deploy/testing";
import { Action, boundsOf, decisionIdOf, ETH, randomHash } from "@quorate/protocol";
import { concat, encodeFunctionData, getAddress, numberToHex, parseAbiItem, parseEther, slice } from "viem";
import {
  confirmTransaction,
  getDecision,
  getPin,
  mintTransaction,
  resolveAgent,
  setPolicyTransaction,
  signConfirmation,
  simulateAction,
} from "../src/index.ts";
import { commitTransaction } from "../src/internal.ts";

export const someone = () => getAddress(slice(randomHash(), 12));

export const call = (signature, ...args) =>
  encodeFunctionData({ abi: [parseAbiItem(`function ${signature}`)], args });

const opcodes = {
  TIMESTAMP: 0x42,

  CALLVALUE: 0x34,
  GAS: 0x5a,
  LOG0: 0xa0,
  LOG1: 0xa1,
  LOG3: 0xa3,
  CALL: 0xf1,
  REVERT: 0xfd,
  INVALID: 0xfe,
};

/** A straight line of EVM code, in which anything but an opcode's name is pushed. */
const assemble = (...steps) =>
  concat(
    steps.map((step) =>
      step in opcodes
        ? numberToHex(opcodes[step])
        : concat(["0x7f", numberToHex(BigInt(step), { size: 32 })]),
    ),
  );

/** A chain with every test contract on it, and a way to mint funded agents. */
export async function createWorld(chain) {
  const { connection, testClient } = chain;
  const owner = await chain.newAccount();
  const committee = await registerTestCommittee(chain);
  const token = { ...testToken, args: ["Dollar", "USD", 6] };
  const mocks = { token, silentToken, falseToken, feeToken, testNft, counter, puller, reverter, shifty };
  const contracts = {};
  for (const [name, mock] of Object.entries(mocks)) contracts[name] = await chain.deployContract(mock);
  let agents = 0;

  async function mint(holder = owner.address) {
    const label = `agent-${++agents}`;
    const { committeeId } = committee;
    const fields = { owner: holder, label, role: "expert", definitionHash: randomHash(), committeeId };
    await chain.send(owner, mintTransaction(connection, fields));
    return resolveAgent(connection, label);
  }

  return {
    ...chain,
    ...contracts,
    owner,
    mint,

    /** An agent with 10 ETH and 1,000 base units of each token. Its account is not deployed. */
    async fundedAgent() {
      const agent = await mint();
      const tokens = [contracts.token, contracts.silentToken, contracts.falseToken, contracts.feeToken];
      await chain.send(owner, [
        { to: agent.account, value: parseEther("10") },
        ...tokens.map((to) => ({ to, data: call("mint(address,uint256)", agent.account, 1_000n) })),
      ]);
      return agent;
    },

    async allow({ agentId }, assets, calls = []) {
      const budgets = assets.map((asset) => ({
        asset,
        perDecision: 10n ** 20n,
        perPeriod: 10n ** 20n,
        period: 60,
      }));
      const policy = { budgets, anyPayee: true, payees: [], calls, approver: 0 };
      await chain.send(owner, setPolicyTransaction(connection, { agentId, policy }));
    },

    async install(...steps) {
      const address = someone();
      await testClient.setCode({ address, bytecode: assemble(...steps) });
      await testClient.mine({ blocks: 1 });
      return address;
    },

    async subject(agent, action, assets = [ETH]) {
      return { agent, action: Action.parse(action), pin: await getPin(connection), assets };
    },

    async simulate(agent, action, assets) {
      return simulateAction(connection, await this.subject(agent, action, assets));
    },

    /** Executes an action for real within a simulation's bounds, with the owner's confirmation. */
    async execute({ agentId }, action, simulation) {
      const key = randomHash();
      const payload = { action: Action.parse(action), bounds: boundsOf(simulation, 0) };
      const verdict = { key, attempt: 1, approved: true, needsHuman: true, deadline: 2 ** 39, ...payload };
      const certificate = await certify(chain, committee, agentId, { verdict });
      await chain.send(owner, commitTransaction(connection, certificate, { execute: false }));
      const decision = await getDecision(connection, decisionIdOf(agentId, key));
      return chain.send(
        owner,
        confirmTransaction(connection, await signConfirmation(connection, owner, decision)),
      );
    },
  };
}
