export type { PlannedLine, RunPayment, SkippedLine } from "./lines.ts";
export { type PlannedRun, planRun, type RunOptions, type RunPlan } from "./plan.ts";
export { type ProposeRunOptions, proposeRun, type RunReport } from "./propose.ts";
