export { findCommitteeId, getAgent, getCommittee, listAgents, resolveAgent } from "./agents.ts";
export { checkDeployment, checkPinning, createChainClient } from "./client.ts";
export { giveConsentTransaction, withdrawConsentTransaction } from "./consent.ts";
export {
  type Decision,
  type DecisionState,
  findDecision,
  getDecision,
  getDecisionState,
  listDecisions,
} from "./decisions.ts";
export { checkConfirmation, checkExecution, signConfirmation } from "./execution.ts";
export { revertDataOf } from "./failures.ts";
export {
  acceptSourceTransaction,
  findGrant,
  type Grant,
  type GrantState,
  type GrantTerms,
  getAgentGrants,
  getGrantStates,
  getOwnerGrants,
  grantTransaction,
  revokeTransaction,
} from "./grants.ts";
export { getActiveAgents, getEntries, getHistoryHead, hasDecidedSince } from "./history.ts";
export { type BlockRange, getLogs, type LogFilter, type MinedLog } from "./logs.ts";
export { type Budget, getApprover, getPolicy, getSpent, type Policy, previewAction } from "./policy.ts";
export { getPublishedDefinition, getPublishedRecords, publishDefinitionTransaction } from "./public.ts";
export {
  type ChainRequest,
  getChainRequest,
  getRequestMade,
  getRequestsMade,
  getTips,
  getTotalRequests,
  reclaimTransaction,
  requestIdIn,
  requestTransaction,
  withdrawTipsTransaction,
} from "./requests.ts";
export { describeRevert } from "./reverts.ts";
export type { At } from "./rpc.ts";
export { sendTransaction } from "./send.ts";
export { isSignedBy } from "./signatures.ts";
export { getBalance, getToken, type Token } from "./tokens.ts";
export {
  cancelTransaction,
  commitTransaction,
  confirmTransaction,
  executeTransaction,
  mintTransaction,
  pauseTransaction,
  registerCommitteeTransaction,
  resumeTransaction,
  setCommitteeTransaction,
  setDefinitionTransaction,
  setDescriptionTransaction,
  setEndpointTransaction,
  setPolicyTransaction,
  type Transaction,
} from "./transactions.ts";
export { withdrawTransactions } from "./withdraw.ts";
