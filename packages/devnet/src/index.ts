export { generateCommitteeKey } from "./ceremony.ts";
export type { LocalNode } from "./node.ts";
export type { LocalCommitter } from "./specs.ts";
export {
  type About,
  type LocalNetwork,
  type LocalNetworkOptions,
  type LocalSite,
  startLocalNetwork,
} from "./start.ts";
