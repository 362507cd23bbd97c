import { createLocks, type Database, openDatabase, type Routes, type Server } from "@quorate/host";
import type { PrivateKeyAccount } from "viem";

/** One node of the local network. */
export type LocalNode = {
  name: string;
  account: PrivateKeyAccount;
  /** The path of its SQLite store. */
  store: string;
  /** Does nothing if it is running. */
  start(): Promise<void>;
  /** Frees its store and its port. Does nothing if it is stopped. */
  stop(): Promise<void>;
};

type Role = { routes?: Routes; run(signal: AbortSignal): Promise<void> };

export function createLocalNode(options: {
  name: string;
  account: PrivateKeyAccount;
  store: string;
  create(database: Database): Promise<Role>;
  /** Left out for a role that needs no open port. */
  listen?(): Promise<Server>;
  onCrash(error: unknown): void;
}): LocalNode {
  const { name, account, store, create, listen, onCrash } = options;
  const inTurn = createLocks<string>();
  let running: AsyncDisposableStack | undefined;

  async function launch(): Promise<AsyncDisposableStack> {
    const parts = new AsyncDisposableStack();
    try {
      const database = parts.adopt(openDatabase(store), (it) => it.destroy());
      const role = await create(database);
      const stopping = new AbortController();
      const run = role
        .run(stopping.signal)
        .catch((error) => void (stopping.signal.aborted || onCrash(error)));
      parts.defer(() => {
        stopping.abort();
        return run;
      });
      if (listen && role.routes) parts.adopt(await listen(), (it) => it.close()).serve(role.routes);
      return parts;
    } catch (error) {
      await parts.disposeAsync();
      throw error;
    }
  }

  return {
    name,
    account,
    store,
    start: () =>
      inTurn(name, async () => {
        running ??= await launch();
      }),
    stop: () =>
      inTurn(name, async () => {
        const parts = running;
        running = undefined;
        await parts?.disposeAsync();
      }),
  };
}
