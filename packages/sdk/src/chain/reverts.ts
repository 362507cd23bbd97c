import { errorsAbi } from "@quorate/contracts";
import { decisionStatuses, type ErrorCode, ETH, holds, QuorateError } from "@quorate/protocol";
import { type Abi, decodeErrorResult, type Hex, parseAbi, size, slice } from "viem";

const commonErrors = parseAbi([
  "error ERC20InsufficientBalance(address sender, uint256 balance, uint256 needed)",
  "error ERC20InsufficientAllowance(address spender, uint256 allowance, uint256 needed)",
  "error ERC20InvalidReceiver(address receiver)",
  "error ERC20InvalidSpender(address spender)",
  "error ERC1155InsufficientBalance(address sender, uint256 balance, uint256 needed, uint256 tokenId)",
  "error ERC1155InvalidReceiver(address receiver)",
  "error ERC1155MissingApprovalForAll(address operator, address owner)",
  "error SafeERC20FailedOperation(address token)",
  "error OwnableUnauthorizedAccount(address account)",
  "error AccessControlUnauthorizedAccount(address account, bytes32 neededRole)",
  "error EnforcedPause()",
]);
const knownErrors: Abi = [...errorsAbi, ...commonErrors];

const panics: Record<string, string> = {
  1: "a failed assertion",
  17: "an arithmetic overflow",
  18: "a division by zero",
  33: "an invalid enum value",
  49: "a pop from an empty array",
  50: "an index out of bounds",
  65: "too much memory",
};

const asset = (address: unknown): string => (address === ETH ? "the native coin" : `token ${address}`);

/** Each error's cause, as a clause, and then its fix. */
const explanations: Record<string, (...args: unknown[]) => [cause: string, fix?: string]> = {
  Error: (reason) => [`the contract said ${quoteBriefly(reason)}`],
  Panic: (code) => [`the contract panicked on ${panics[String(code)] ?? `code ${code}`}`],

  UnknownAgent: (id) => [`there is no agent ${id}`, "Run `quorate agent list` to see the agents"],
  UnknownCommittee: (id) => [`there is no committee ${id}`, "Use the ID of a registered committee"],
  NotOwner: (id, caller) => [`${caller} does not own agent ${id}`, "Use the owner's key, or --unsigned"],
  NotAuthorized: (caller) => [`${caller} does not own the account`, "Use the owner's key, or --unsigned"],
  NotRegistrar: (caller) => [`${caller} may not mint in this registry`, "Ask a registrar to mint the agent"],
  InvalidLabel: (label) => [
    `${quoteBriefly(label)} is not a valid name`,
    "Use up to 63 lower-case letters, digits and inner hyphens",
  ],
  LabelTaken: (label, id) => [
    `the name ${quoteBriefly(label)} belongs to agent ${id}`,
    "Choose another, or run `quorate agent update`",
  ],
  DefinitionRequired: (id) => [`agent ${id} has no definition`, "Give it one with `quorate agent update`"],
  AgentPaused: (id) => [`agent ${id} is paused`, "Its owner can run `quorate agent resume`"],
  AgentIsHuman: (id) => [
    `agent ${id} is a human, which has no definition or committee`,
    "Use an agent of another role",
  ],
  NotHuman: (id) => [`agent ${id} is not a human`, "Name a human agent"],
  NotClone: (id) => [`agent ${id} is not a clone`, "Leave out speaksFor, or make its role clone"],
  InvalidConsent: (id) => [`human agent ${id} has not consented`, "Get its holder's signature"],
  ConsentLapsed: (id) => [`clone ${id} has lost its human's consent`, "The human's holder can give it again"],
  OwnershipCycle: (id) => [`agent ${id} would end up owning itself`, "Send it to another address"],

  InvalidThreshold: (threshold, members) => [
    `a threshold of ${threshold} does not suit ${members} members`,
    "Choose more than half of them, and at most all",
  ],
  DuplicateMember: (member) => [`${member} is in the committee twice`, "List each member once"],
  InvalidMemberSignature: (member) => [`${member} did not sign this committee`, "Generate the key again"],
  NotMember: (id, caller) => [`${caller} is not a member of committee ${id}`, "Use a member's key"],

  TooManyBudgets: (count, max) => [`the policy has ${count} budgets`, `Keep at most ${max}`],
  DuplicateBudget: (address) => [`the policy has two budgets for ${asset(address)}`, "Keep one"],
  ZeroPeriod: (address) => [`the budget for ${asset(address)} has no period`, "Give it one"],
  InvalidApprover: (id) => [
    `agent ${id} cannot be the approver`,
    "Name a human agent, and for a clone its own human",
  ],

  CertificateExpired: () => ["the certificate has expired", "Send the request again"],
  InvalidCertificate: () => [
    "the certificate does not fit the agent's committee, epoch and history",
    "Send the request again",
  ],
  DeadlinePassed: () => ["the request's deadline has passed", "Give it a later one"],
  InvalidAsk: () => [
    "the request has an action and no key, or a tolerance above 100%",
    "Give a proposal a key, and at most 10000 basis points",
  ],
  NotAsker: (id, caller) => [`${caller} did not make request ${id}`, "Use the asker's key"],
  NotReclaimable: (id) => [
    `request ${id} is neither refused nor expired, or its tip was reclaimed already`,
    "Look it up with `quorate request show`",
  ],
  NothingToWithdraw: (executor) => [`${executor} has no tips`, "Use the key of an executor that earned some"],
  WrongAttempt: (_id, expected, actual) => [
    `the decision's next attempt is ${expected}, not ${actual}`,
    "Look it up, then retry",
  ],
  WrongStatus: (_id, status) => [
    `the decision is ${decisionStatuses[Number(status) - 1] ?? "not on chain"}`,
    "Look it up with `quorate decision show`",
  ],
  NoAction: () => [
    "the decision is a verdict with no action, and is final",
    "Propose again under another key",
  ],
  PayloadMismatch: () => [
    "the action or bounds are not the ones that were decided",
    "Read the decision again",
  ],
  NotApprover: (id, caller) => [`${caller} is not the approver of agent ${id}`, "Use the approver's key"],
  InvalidConfirmation: (_id, approver) => [
    `the approver, ${approver}, did not sign this confirmation`,
    "Confirm with the approver's key",
  ],
  SelfConfirmation: (id) => [`agent ${id} holds its own approver`, "Name another approver in the policy"],

  InvalidSourceId: (id) => [
    `${quoteBriefly(id)} is not a valid source ID`,
    "Use up to 63 lower-case letters, digits and inner hyphens",
  ],
  SourceNotAccepted: (agentId, id, caller) => [
    `the owner of agent ${agentId} has not accepted ${quoteBriefly(id)} from ${caller}`,
    "They can run `quorate source accept`",
  ],
  InvalidPurpose: (length, max) => [`the purpose is ${length} bytes long`, `Use from 1 to ${max}`],
  TooManyAskers: (count, max) => [`the grant has ${count} askers`, `Keep at most ${max}`],
  ExpiryPassed: () => ["the grant would have expired already", "Give it longer"],
  NotSourceOwner: (id, caller) => [`${caller} did not make grant ${id}`, "Use the key of the source's owner"],
  AlreadyRevoked: (id) => [
    `grant ${id} has been revoked already`,
    "Run `quorate source list` to see the grants",
  ],

  OutOfBounds: (address, moved, min, max) => [
    `the balance of ${asset(address)} moved by ${moved}, outside its bounds of ${min} to ${max}`,
    "Cancel the decision and propose it again",
  ],
  NothingMoved: (token) => [
    `the transfer of ${asset(token)} moved nothing`,
    "Check the token and the account's balance",
  ],
  TargetHasNoCode: (target) => [`there is no contract at ${target}`, "Check the address"],
  AllowanceFailed: (token) => [`${asset(token)} refused the allowance`, "Check the token"],
  BalanceUnreadable: (token) => [`${asset(token)} does not report balances`, "Take it out of the policy"],

  LineAlreadyPaid: (key) => [`the line with key ${key} is already paid`, "Propose the run again without it"],
  LineHasOpenDecision: (key) => [
    `the line with key ${key} has an open decision of its own`,
    "Cancel that, or leave the line out",
  ],
  InvalidLine: (key) => [
    `the line with key ${key} pays nothing, or pays its own payer or an address that cannot use it`,
    "Correct it, or leave it out",
  ],
  PayeeNotListed: (payee) => [
    `${payee} is not one of the agent's payees`,
    "List it, or propose the run again",
  ],
  AssetHasNoBudget: (address) => [`${asset(address)} has no budget`, "Give it one, or propose the run again"],
  ConfirmedRunsAreListed: (id) => [
    `the policy of agent ${id} lists payConfirmed`,
    "Take it out of the policy",
  ],
  PaymentFailed: (key, reason) => [
    `the line with key ${key} failed, as ${describeLineFailure(reason as Hex)}`,
    "Check the payer's balance and allowance, or leave the line out",
  ],
  PaidBack: (address) => [
    `a payee sent ${asset(address)} to the account during the run`,
    "Pay that payee alone",
  ],
  InvalidOrder: () => [
    "the purchase lacks a price, a caller or a lifetime of up to an hour, or pays the account itself",
    "Correct it",
  ],
  TokenLacksAuthorizations: (token) => [
    `${asset(token)} does not support EIP-3009`,
    "Buy with one that does, such as USDC",
  ],
  NonceUsed: () => ["that purchase has been made already", "Ask for another"],
  NotRefundable: () => ["the purchase is still open, or its purse is empty", "Wait until it has lapsed"],
  RefundDuringDecision: () => ["a decision cannot make a refund", "Send it as a transaction of its own"],
  NoMandate: (id, funder, token) => [
    `agent ${id} has no live mandate from ${funder} for ${asset(token)}`,
    "The funder can grant one",
  ],
  AboveMandate: (hold) => [
    `the run is above its mandate (${holds[Number(hold)] ?? "for no known reason"})`,
    "Its funder can approve it",
  ],
  AgentWasTransferred: (id) => [
    `agent ${id} has changed hands`,
    "Check its owner, and grant the mandate again",
  ],
  InvalidMandate: () => [
    "the mandate lacks a token, a period or an end in the future, or is the agent's own",
    "Correct it",
  ],
  NotFunder: (funder, caller) => [
    `${caller} is not the funder, ${funder}`,
    "Use the funder's key, or --unsigned",
  ],
  InvalidApproval: (funder) => [
    `the funder, ${funder}, did not sign this approval`,
    "Have the funder sign it again",
  ],
  NotFundersRoles: (roles, funder) => [
    `${roles} is not a Roles modifier of ${funder}`,
    "Name the funder's own",
  ],

  ERC20InsufficientBalance: (holder, balance, needed) => [
    `${holder} has an insufficient token balance: ${balance} of the ${needed} base units needed`,
    "Fund it, or send less",
  ],
};

/** A payee chooses these bytes, so one failure inside another is not unwrapped. */
function describeLineFailure(reason: Hex): string {
  return decode(reason)?.errorName === "PaymentFailed" ? "the call reverted" : describeRevert(reason);
}

const LONGEST_QUOTE = 200;

/** A stranger's text as data: in quotes, short, on one line, with nothing that a terminal would obey. */
function quoteBriefly(value: unknown): string {
  const text = String(value);
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  // Ranges and not Unicode categories, which vary by runtime: every node must word a revert alike.
  return JSON.stringify(short).replace(
    /[\u007f-\u009f\u061c\u200b-\u200f\u2028-\u202e\u2060-\u206f\ufeff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function decode(data: Hex): { errorName: string; args?: readonly unknown[] | undefined } | undefined {
  try {
    return decodeErrorResult({ abi: knownErrors, data });
  } catch {
    return undefined;
  }
}

function explain(data: Hex): [cause: string, fix?: string] {
  if (size(data) < 4) return ["the call reverted with no reason"];
  const error = decode(data);
  if (!error) return [`the contract reverted with the unknown error ${slice(data, 0, 4)}`];
  const { errorName, args = [] } = error;
  const shown = args.map((arg) =>
    typeof arg === "string" && !/^0x[\da-f]{1,64}$/i.test(arg) ? quoteBriefly(arg) : arg,
  );
  return (
    explanations[errorName]?.(...args) ?? [`the contract reverted with ${errorName}(${shown.join(", ")})`]
  );
}

/** Why a call reverted, as a clause to follow "because". Any text that the contract chose is quoted. */
export function describeRevert(data: Hex): string {
  return explain(data)[0];
}

/** The fix that is given for an error of the contracts, if it has one of its own. */
export function fixOfRevert(errorName: string, args: readonly unknown[]): string | undefined {
  return explanations[errorName]?.(...args)[1];
}

/** A revert as one line with its fix. `description` says what was being done, as in "pause agent 3". */
export function toRevertError(data: Hex, description?: string): QuorateError {
  const [cause, fix = "Check the call and its arguments"] = explain(data);
  if (description) return new QuorateError("reverted", `Cannot ${description}: ${cause}. ${fix}.`);
  const code: ErrorCode = decode(data)?.errorName.startsWith("Unknown") ? "not_found" : "reverted";
  return new QuorateError(code, `${cause.charAt(0).toUpperCase()}${cause.slice(1)}. ${fix}.`);
}
