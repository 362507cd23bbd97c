import type { Address } from "viem";
import { type ConsoleRoutes, createConsole } from "./index.ts";
import { keyCalls } from "./keys.ts";
import { type TeamsOptions, teamCalls } from "./teams.ts";

/** The console of `quorate dev`, which alone can act as the home's people. */
export function createLocalConsole(
  options: TeamsOptions & { tokens: Record<string, Address>; committeeId: number },
  cleanUp: AsyncDisposableStack,
): ConsoleRoutes {
  const { connection, accounts, tokens, committeeId } = options;
  const people = Object.entries(accounts).map(([name, { address }]) => ({ name, address }));
  const calls = [...keyCalls(connection, Object.values(accounts)), ...teamCalls(options, cleanUp)];
  return createConsole({ connection, tokens, committees: [committeeId], local: { people, calls } });
}
