export { getAgent, getCommittee, listAgents, resolveAgent } from "./agents.ts";
export { hasChanged } from "./attempts.ts";
export { type ChainClientOptions, createChainClient } from "./client.ts";
export { giveConsentTransaction, signConsent, withdrawConsentTransaction } from "./consent.ts";
export { type Decision, findDecision, getDecision, listDecisions } from "./decisions.ts";
export { checkConfirmation, checkExecution, signConfirmation } from "./execution.ts";
export {
  acceptSourceTransaction,
  findGrant,
  type Grant,
  type GrantTerms,
  getAgentGrants,
  getOwnerGrants,
  grantTransaction,
  revokeTransaction,
} from "./grants.ts";
export { getHistoryHead } from "./history.ts";
export {
  approveRunTransaction,
  getMandate,
  getRunApprovalTypedData,
  grantMandateTransaction,
  listMandateIds,
  type Mandate,
  type MandateId,
  type MandateState,
  type RunApproval,
  revokeMandateTransaction,
} from "./mandates.ts";
export { type Budget, getApprover, getPolicy, getSpent, type Policy, previewAction } from "./policy.ts";
export { publishDefinitionTransaction } from "./public.ts";
export {
  getPurchase,
  type PurchaseOrder,
  type PurchaseState,
  purchaseOf,
  refundTransaction,
} from "./purchases.ts";
export {
  type ChainRequest,
  getChainRequest,
  getTips,
  reclaimTransaction,
  requestIdIn,
  requestTransaction,
  withdrawTipsTransaction,
} from "./requests.ts";
export { describeRevert } from "./reverts.ts";
export type { At } from "./rpc.ts";
export {
  checkRun,
  getPaidAt,
  type LineStatus,
  MAX_RUN_LINES,
  type Run,
  type RunLine,
  runAction,
  runCalls,
  runOf,
} from "./runs.ts";
export { type SafeBatch, toSafeBatch } from "./safe-batch.ts";
export { sendTransaction } from "./send.ts";
export { getBalance, getToken, type Token } from "./tokens.ts";
export {
  cancelTransaction,
  confirmTransaction,
  executeTransaction,
  mintTransaction,
  type Payload,
  pauseTransaction,
  resumeTransaction,
  setCommitteeTransaction,
  setDefinitionTransaction,
  setDescriptionTransaction,
  setPolicyTransaction,
  type Transaction,
} from "./transactions.ts";
export { withdrawTransactions } from "./withdraw.ts";
