// What the nodes, the CLI and the console need besides the SDK. It is not in the package's exports, and may change.
export { type Blocks, type BlockWatcher, createBlockWatcher, DEEPEST_REORG, timeAfter } from "./blocks.ts";
export { findCommitteeId } from "./chain/agents.ts";
export { type BroadcastStatus, broadcast, classifyBroadcast } from "./chain/broadcast.ts";
export { cacheReads } from "./chain/cache.ts";
export { checkDeployment, checkPinning } from "./chain/client.ts";
export { type Coin, coinOf, formatCoin, mirrorsCoin } from "./chain/coin.ts";
export { type DecisionState, getDecisionState } from "./chain/decisions.ts";
export { revertDataOf } from "./chain/failures.ts";
export { bumpedFees, type Fees, type Market, openingFees } from "./chain/fees.ts";
export { floorOf, noteBlock } from "./chain/floor.ts";
export { type GrantState, getGrantStates } from "./chain/grants.ts";
export { getActiveAgents, getEntries, hasDecidedSince } from "./chain/history.ts";
export { type BlockRange, getLogs, type LogFilter, type MinedLog } from "./chain/logs.ts";
export { getPublishedDefinition, getPublishedRecords } from "./chain/public.ts";
export { getRequestMade, getRequestsMade, getTotalRequests } from "./chain/requests.ts";
export { isSignedBy } from "./chain/signatures.ts";
export {
  commitTransaction,
  registerCommitteeTransaction,
  setEndpointTransaction,
} from "./chain/transactions.ts";
export { getProvenEntries, getRecords } from "./nodes/history.ts";
export { memoryOf } from "./nodes/interaction.ts";
export { type SimulationMethod, simulationMethods } from "./simulate/methods.ts";
export { runSimulation, type SimulationRun } from "./simulate/simulate.ts";
export { clip, describeAmount, describeAsset, quote } from "./simulate/text.ts";
