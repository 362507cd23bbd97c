import { createLocks } from "@quorate/host";
import { type NodeSpec, type RunningNode, type Seat, startNode } from "@quorate/node";
import type { PrivateKeyAccount } from "viem";

/** One node of the local network. `store` is the path of a SQLite file. */
export type LocalNode = Seat & {
  account: PrivateKeyAccount;
  spec: NodeSpec;
  /** Does nothing if it is running. `changes` to its spec last until it stops. */
  start(changes?: Partial<NodeSpec>): Promise<void>;
  /** Frees its store and its port. Does nothing if it is stopped. */
  stop(): Promise<void>;
  /** Only a running relayer takes a payment. */
  settle: NonNullable<RunningNode["settle"]>;
};

export function createLocalNode(options: {
  seat: Seat & { account: PrivateKeyAccount };
  spec: NodeSpec;
  /** Left out for a role that needs no open port. */
  listen?(): Promise<NodeSpec["server"]>;
  onCrash(name: string, cause: unknown): void;
}): LocalNode {
  const { seat, spec, listen, onCrash } = options;
  const inTurn = createLocks<string>();
  let running: RunningNode | undefined;

  return {
    ...seat,
    spec,
    settle: async (...args) =>
      running?.settle?.(...args) ?? { status: "blocked", reason: `${seat.name} is not a running relayer.` },
    start: (changes) =>
      inTurn(seat.name, async () => {
        if (running) return;
        running = await startNode({ ...spec, server: await listen?.(), ...changes });
        void running.crashed.then(({ cause }) => onCrash(seat.name, cause));
      }),
    stop: () =>
      inTurn(seat.name, async () => {
        const node = running;
        running = undefined;
        await node?.stop();
      }),
  };
}
