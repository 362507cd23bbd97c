export { createExecutor, type Executor, type ExecutorOptions } from "./executor.ts";
export { createLobes } from "./lobes/create.ts";
export { builtinLobes } from "./lobes/index.ts";
export { FinalError, type Lobe, type Lobes, type Reply, type Turn } from "./lobes/lobe.ts";
export {
  LobeLimits,
  type LobesOptions,
  type LocalModels,
  type Provider,
  type UnusableProvider,
} from "./lobes/options.ts";
export type { Situation } from "./situation/read.ts";
