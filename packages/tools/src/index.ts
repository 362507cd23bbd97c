export {
  type BrowserAccess,
  type BrowserHost,
  type BrowserInput,
  type BrowserSession,
  type PageView,
  pageLimits,
  type StepResult,
} from "./browser/contract.ts";
export { sealSession, whyNoBrowser } from "./browser/session.ts";
export { BalanceResult } from "./chain-query/balance.ts";
export { describeApproval, describeGoods } from "./decision/describe.ts";
export { asIfPaid } from "./decision/purchases.ts";
export { verdictOf } from "./decision/reply.ts";
export { asIfOwn, describeLines } from "./decision/runs.ts";
export { findCutShort } from "./directives/cut-short.ts";
export type { ToolServer, UnusableToolServer } from "./mcp/config.ts";
export { createToolServers, type ToolServers } from "./mcp/servers.ts";
export { customTool, whyUnserved } from "./mcp/tool.ts";
export { MAX_INPUT_LENGTH, runTool, verifyToolCalls } from "./run.ts";
export { SourceList } from "./sources/index.ts";
export { allToolsOf, toolNames, toolsFor, unknownTools } from "./table.ts";
export {
  compare,
  describeDifference,
  failure,
  type History,
  type Outcome,
  success,
  type Tool,
  type ToolContext,
  type ToolHost,
  type ToolRun,
} from "./tool.ts";
export {
  JSON_PATH_STEP,
  type Market,
  type WebAccess,
  type WebQuery,
  WebResult,
  type Witness,
} from "./web.ts";
