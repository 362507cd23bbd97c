export { BalanceResult } from "./chain-query/balance.ts";
export { describeApproval, describeGoods } from "./decision/describe.ts";
export { verdictOf } from "./decision/reply.ts";
export { runTool, verifyToolCalls } from "./run.ts";
export { SourceList } from "./sources/index.ts";
export { toolNames, toolsFor, unknownTools } from "./table.ts";
export type { Tool, ToolContext, ToolHost } from "./tool.ts";
