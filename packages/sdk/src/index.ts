export {
  type Agent,
  Definition,
  type Deployment,
  type ErrorCode,
  ETH,
  hashDefinition,
  isQuorateError,
  QuorateError,
} from "@quorate/protocol";
export { getPin } from "./blocks.ts";
export * from "./chain/index.ts";
export { connect } from "./connect.ts";
export type { Connection, Signer } from "./connection.ts";
export * from "./ens/index.ts";
export * from "./events/index.ts";
export * from "./nodes/index.ts";
export * from "./simulate/index.ts";
export { type SignedToolResult, signToolResult } from "./tool-result.ts";
