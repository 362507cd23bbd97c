// What the nodes, the CLI and the console need besides the SDK. It is not in the package's exports, and may change.

export {
  type Blocks,
  type BlockWatcher,
  createBlockWatcher,
  inBackground,
  never,
  REORG_SECONDS,
  timeAfter,
  untilBlock,
} from "./blocks.ts";
export { type Books, openBooks, type Spending } from "./books/latest.ts";
export {
  countAccountCalls,
  countAgents,
  countAgentsOf,
  findCommitteeId,
  getStanding,
} from "./chain/agents.ts";
export { type Attempt, attemptsIn, findAttempts, getVerdictLogs } from "./chain/attempts.ts";
export { MAX_BATCH, READER } from "./chain/batch.ts";
export { broadcast } from "./chain/broadcast.ts";
export { cacheReads } from "./chain/cache.ts";
export { checkDeployment, checkPinning } from "./chain/client.ts";
export { type Coin, coinOf, formatCoin, mirrorsCoin } from "./chain/coin.ts";
export { decisionTopics, eventsOf, explains, toHintedLog, toMinedLog } from "./chain/decision-logs.ts";
export {
  type DecisionState,
  getDecisionState,
  getLoggedDecision,
  type LoggedDecision,
  listLoggedDecisions,
  wasCancelledByChange,
} from "./chain/decisions.ts";
export { type DryRun, dryRun } from "./chain/dry-run.ts";
export { wasInEpoch } from "./chain/epochs.ts";
export { isBehind, revertDataOf, wordsOf } from "./chain/failures.ts";
export { bumpedFees, type Fees, type Market, openingFees } from "./chain/fees.ts";
export { floorOf, noteBlock, onBlockNoted } from "./chain/floor.ts";
export {
  addAllowanceTransactions,
  canUseRole,
  clearAllowanceTransactions,
  getMandateAllowance,
} from "./chain/funding.ts";
export { type GrantState, getGrant, getGrantStates, hasAccepted } from "./chain/grants.ts";
export { areInPlace, findEntries, getActiveAgents, getEntries } from "./chain/history.ts";
export {
  type BlockRange,
  getLogs,
  inOrder,
  type LogFilter,
  logSpanOf,
  type MinedLog,
  tryLogs,
} from "./chain/logs.ts";
export { findMandateTxHashes, getAwaitedFunder } from "./chain/mandates.ts";
export { getOpenDecisions, isOpen, type Outline, outlineDecisions, readOutlined } from "./chain/outline.ts";
export { getPublishedDefinition, getPublishedRecords } from "./chain/public.ts";
export { purchaseAction, purchaseCall } from "./chain/purchases.ts";
export { getRequestMade, getTotalRequests } from "./chain/requests.ts";
export { reread } from "./chain/reread.ts";
export { fixOfRevert } from "./chain/reverts.ts";
export { call as callRpc, readEach, request as requestRpc } from "./chain/rpc.ts";
export { totalOf, withoutRunCalls } from "./chain/runs.ts";
export { FEW_CALLS, getNewestLogs, retryUntilWhole, searchLogs } from "./chain/search.ts";
export { isSignedBy } from "./chain/signatures.ts";
export {
  commitTransaction,
  registerCommitteeTransaction,
  setEndpointTransaction,
} from "./chain/transactions.ts";
export { A2A_TEXT_KEY, getListing, type Listing, setAgentUriTransaction } from "./ens/listing.ts";
export { askInTurn } from "./nodes/committee.ts";
export { findObstacle, keyIn, reportFrom } from "./nodes/decisions.ts";
export { DID_NOT, describeTime, howToFind, outcomeOf, refusalsIn, type Word } from "./nodes/ending.ts";
export { hintsFrom, hintsOf } from "./nodes/hints.ts";
export { getEntriesIn, getNumberedEntries, getProvenEntries, getRecords } from "./nodes/history.ts";
export { knownOf, memoryOf } from "./nodes/interaction.ts";
export { type Message, messagesIn } from "./nodes/messages.ts";
export { sendNew } from "./nodes/send.ts";
export { IDLE_MS, LOCAL_IDLE_MS } from "./pace.ts";
export { MAY_BE_EDITED, nameLinesAgain } from "./runs/edits.ts";
export { funderTransactions } from "./runs/funder.ts";
export { whereLost } from "./runs/lost.ts";
export { lineNamesOf, paymentsOf, whyMisnamed } from "./runs/payments.ts";
export { sortIntoRuns, whyRunFails } from "./runs/sort.ts";
export { whyPaidTwice } from "./runs/twins.ts";
export { type SimulationMethod, simulationMethods } from "./simulate/methods.ts";
export { runSimulation, type SimulationRun } from "./simulate/simulate.ts";
export { clip, describeAmount, describeAsset, quote, withoutQuotations } from "./simulate/text.ts";
export { type Asset, assetOf, formatAmount } from "./terms/amounts.ts";
export { commandFor } from "./terms/command.ts";
export { describeDiscrepancy } from "./terms/discrepancy.ts";
export { describeDuration, describePeriod } from "./terms/period.ts";
export { assetsIn, describeTerms } from "./terms/terms.ts";
