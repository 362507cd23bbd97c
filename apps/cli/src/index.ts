export { lobesOptionsOf, readModelsConfig } from "./home/models.ts";
export { generateCommitteeKey } from "./network/ceremony.ts";
export {
  type About,
  type LocalNetwork,
  type LocalNetworkOptions,
  startLocalNetwork,
} from "./network/local.ts";
export type { LocalNode } from "./network/node.ts";
export type { LocalCommitter } from "./network/roles.ts";
export { NodeConfig } from "./node/config.ts";
export { type AboutNode, type NodeOptions, type RunningNode, startNode } from "./node/start.ts";
