// What an owner runs, as real processes: a home from `init --solo` and its node, on a chain with timed blocks.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formOperators, type NodeProcess, spawnQuorate } from "@quorate/cli/testing";
import {
  type FreePlan,
  type RpcProxy,
  startFreePlan,
  startTestChain,
  type TestChain,
} from "@quorate/deploy/testing";
import { sleep } from "@quorate/protocol";
import type { Address } from "viem";

export type Solo = {
  chain: TestChain;
  /** The node's RPC, and the commands'. Each counts its own calls. */
  plans: { node: RpcProxy; commands: RpcProxy };
  committeeId: number;
  executor: Address;
  node: NodeProcess;
  /** Runs a command on the home, and gives its JSON. */
  quorate<Result = Record<string, unknown>>(...args: string[]): Promise<Result>;
  /** Writes an agent file that pays anyone up to 1 ETH unattended, and gives its path. */
  agentFile(name: string, fields?: object): string;
  /** From now on a block is mined only this often. */
  mineEvery(blockMs: number): Promise<void>;
};

export async function startSolo(
  cleanUp: AsyncDisposableStack,
  { plan, settings }: { plan?: FreePlan; settings?: object } = {},
): Promise<Solo> {
  const folder = cleanUp.adopt(mkdtempSync(join(tmpdir(), "quorate-rpc-")), (it) =>
    rmSync(it, { recursive: true, force: true }),
  );
  const chain = cleanUp.adopt(await startTestChain(), (it) => it.stop());
  const open = async (): Promise<RpcProxy> =>
    cleanUp.adopt(await startFreePlan(chain.rpcUrl, plan), (it) => it.stop());
  const plans = { node: await open(), commands: await open() };
  const { deployment } = chain.connection;
  const formed = await formOperators({ folder, rpcUrl: plans.commands.url, deployment, size: 1 });
  cleanUp.defer(formed.stop);
  const [operator] = formed.operators;
  if (!operator) throw new Error("The committee has no member.");

  const { committeeId } = formed;
  const executor = operator.keys.executor;
  return {
    chain,
    plans,
    committeeId,
    executor,
    node: await operator.start({ config: { rpc: [plans.node.url], settings } }),
    quorate: <Result>(...args: string[]) => spawnQuorate<Result>(operator.home, args).result,
    agentFile(name, fields) {
      const path = join(folder, `${name}.json`);
      const policy = { budgets: [{ asset: "ETH", perDecision: "1", perDay: "100" }], payees: "anyone" };
      const rules = { payees: "anyone", limits: { ETH: "50" } };
      writeFileSync(
        path,
        JSON.stringify({
          name,
          committee: committeeId,
          executors: [executor],
          askers: "anyone",
          rules,
          policy,
          ...fields,
        }),
      );
      return path;
    },
    async mineEvery(blockMs) {
      await chain.testClient.setAutomine(false);
      const stop = new AbortController();
      const mining = (async (): Promise<void> => {
        for (
          let due = performance.now();
          !stop.signal.aborted;
          due = Math.max(due + blockMs, performance.now())
        ) {
          await chain.testClient.request({ method: "evm_mine", params: undefined } as never);
          await sleep(Math.max(due + blockMs - performance.now(), 0), stop.signal);
        }
      })();
      cleanUp.defer(() => {
        stop.abort();
        return mining;
      });
    },
  };
}
