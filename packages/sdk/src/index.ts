export {
  type Blocks,
  type BlockWatcher,
  createBlockWatcher,
  DEEPEST_REORG,
  getPin,
  timeAfter,
} from "./blocks.ts";
export * from "./chain/index.ts";
export type { Connection, Signer } from "./connection.ts";
export * from "./ens/index.ts";
export * from "./nodes/index.ts";
export * from "./simulate/index.ts";
