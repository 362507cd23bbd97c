export { EVERYONE } from "./serve.ts";
export type { CommitterSpec, ExecutorSpec, NodeSpec, RelayerSpec, Seat } from "./spec.ts";
export { type RoleName, type RunningNode, startNode } from "./start.ts";
