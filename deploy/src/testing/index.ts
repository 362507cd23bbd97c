export { spawnAnvil } from "../anvil/process.ts";
export { startTethered } from "../tether.ts";
export { startHardhatNode, startTestChain, type TestChain } from "./chain.ts";
export { certify, registerTestCommittee, type TestCommittee } from "./committee.ts";
export { type FreePlan, startFreePlan } from "./free-plan.ts";
export { runHardhat, spawnHardhatNode } from "./hardhat.ts";
export { type Fault, type RpcCall, type RpcProxy, type RpcReply, startRpcProxy } from "./proxy.ts";
export { deploySafe, safeVersion, type TestSafe } from "./safe.ts";
export { deployUsdc, type Usdc } from "./usdc.ts";
