// Where each of the SDK's functions and values stands on its page.

/** `start` are what a user starts from, which come first and must have an example. `about` is a page under docs/. */
export type Job = { title: string; about?: string; start: string[]; more: string[] };

const job = (title: string, about: string | undefined, start: string, more = ""): Job => ({
  title,
  ...(about && { about }),
  start: start.match(/\w+/g) ?? [],
  more: more.match(/\w+/g) ?? [],
});

export const jobs: Job[] = [
  job(
    "Connecting",
    "guides/integrator.md",
    "connect createNodeClient sendTransaction",
    "createChainClient withHints getPin",
  ),
  job("Errors", "reference/errors.md", "isQuorateError", "QuorateError describeRevert"),
  job(
    "Asking",
    "concepts/protocol.md",
    "ask signRequest",
    "sendRequest getFollowUps findUndecided withdrawRequest",
  ),
  job(
    "Decisions",
    "concepts/payments.md",
    "propose findDecision listDecisions",
    "getDecision explainDecision awaitDecision checkExecution executeTransaction cancelTransaction",
  ),
  job(
    "Approving",
    "concepts/approvals.md",
    "getTerms confirmDecision",
    "hasChanged signConfirmation checkConfirmation confirmTransaction",
  ),
  job(
    "Payments",
    "concepts/payments.md",
    "proposeRun planRun listPayments",
    "runAction runOf runCalls checkRun getPaidAt MAX_RUN_LINES",
  ),
  job("Events", "reference/contracts.md", "followEvents"),
  job(
    "Agents",
    "concepts/contracts.md",
    "resolveAgent mintTransaction",
    `getAgent listAgents getCommittee listTriggers setDescriptionTransaction setCommitteeTransaction pauseTransaction
    resumeTransaction`,
  ),
  job(
    "Definitions",
    "reference/agent-file.md",
    "setDefinitionTransaction",
    "Definition hashDefinition publishDefinition getDefinition publishDefinitionTransaction",
  ),
  job(
    "Policies",
    "concepts/approvals.md",
    "setPolicyTransaction simulateAction",
    "getPolicy getSpent getApprover previewAction",
  ),
  job("Funds", undefined, "withdrawTransactions", "ETH getToken getBalance"),
  job(
    "Address books",
    "concepts/payments.md",
    "getAddressBook publishAddressBook",
    "AddressBook hashAddressBook findPayee payeeNameOf",
  ),
  job(
    "Mandates",
    "concepts/payments.md",
    "grantMandateTransaction getMandate",
    "listMandateIds revokeMandateTransaction approveRunTransaction getRunApprovalTypedData",
  ),
  job(
    "Requests on chain",
    "guides/integrator.md",
    "requestTransaction",
    `requestIdIn awaitChainRequest getChainRequest explainChainRequest reclaimTransaction getTips
    withdrawTipsTransaction`,
  ),
  job(
    "History",
    "concepts/memory.md",
    "getHistory audit exportHistory",
    "getHistoryHead importHistory HistoryExport",
  ),
  job("Receipts", "concepts/interfaces.md", "createReceipt verifyReceipt"),
  job(
    "Sources",
    "concepts/sources.md",
    "grantTransaction revokeTransaction",
    "acceptSourceTransaction findGrant getAgentGrants getOwnerGrants readingsOf recoverOriginal",
  ),
  job("Purchases", "concepts/interfaces.md", "awaitPurchase", "purchaseOf getPurchase refundTransaction"),
  job("Names", "concepts/contracts.md", "resolveName", "getAgentText setAgentTextTransaction"),
  job("Clones", "concepts/teams.md", "signConsent", "giveConsentTransaction withdrawConsentTransaction"),
  job("Safes", undefined, "toSafeBatch"),
  job("Tool servers", "concepts/tools.md", "signToolResult"),
];
