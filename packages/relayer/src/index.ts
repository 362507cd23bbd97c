export { RelayLimits } from "./limits.ts";
export { createRelayer, type Relayer, type RelayerOptions } from "./relayer.ts";
export { CAP_REACHED } from "./submit/spending.ts";
