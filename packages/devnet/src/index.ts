export { generateCommitteeKey } from "./ceremony.ts";
export type { LocalNode } from "./node.ts";
export type { LocalCommitter } from "./specs.ts";
export {
  type About,
  type LocalContext,
  type LocalNetwork,
  type LocalNetworkOptions,
  startLocalNetwork,
} from "./start.ts";
