import { deploySafe, type TestSafe } from "@quorate/deploy/testing";
import type { BenchChain } from "./chain.ts";
import { accountOf } from "./seeded.ts";

/** A 3-of-5 Safe at its cheapest. */
export function createSafe(chain: BenchChain): Promise<TestSafe> {
  const owners = Array.from({ length: 5 }, (_, index) => accountOf(`owner ${index}`));
  return deploySafe({ ...chain, client: chain.connection.client }, owners, 3);
}
