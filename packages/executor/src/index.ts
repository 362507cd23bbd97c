export { createExecutor, type Executor, type ExecutorOptions } from "./executor.ts";
export { builtinLobes } from "./lobes/index.ts";
export { FinalError, type Lobe, type Lobes, type Reply, type Turn } from "./lobes/lobe.ts";
