export {
  type Action,
  AddressBook,
  type Agent,
  type Bound,
  type Committee,
  type Confirmation,
  type DecisionStatus,
  Definition,
  type Deployment,
  type ErrorCode,
  type ErrorOutcome,
  ETH,
  findPayee,
  type HistoryHead,
  type Hold,
  hashAddressBook,
  hashDefinition,
  type InteractionRecord,
  isQuorateError,
  type Member,
  type Pin,
  type Proposal,
  payeeNameOf,
  QuorateError,
  type Request,
  type RequestOutcome,
  type Role,
  type Simulation,
  type TeamTurn,
  type Vote,
} from "@quorate/protocol";
export { getPin } from "./blocks.ts";
export * from "./books/index.ts";
export * from "./chain/index.ts";
export { connect } from "./connect.ts";
export type { Connection, Hints, Signer } from "./connection.ts";
export * from "./ens/index.ts";
export * from "./events/index.ts";
export * from "./nodes/index.ts";
export * from "./receipts/index.ts";
export * from "./runs/index.ts";
export * from "./simulate/index.ts";
export * from "./terms/index.ts";
export { type SignedToolResult, signToolResult } from "./tool-result.ts";
