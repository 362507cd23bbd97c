export { type Committer, type CommitterOptions, createCommitter } from "./committer.ts";
export * from "./frost/index.ts";
export { createMember, type Member } from "./member/member.ts";
export { openPool, type Pool } from "./member/pool.ts";
export type { Ports } from "./member/ports.ts";
export { memberRoutes } from "./routes.ts";
export type { RequestStore } from "./store/requests.ts";
export { countEventTriggers } from "./triggers/firings.ts";
export { logCallsPerDay } from "./triggers/logs.ts";
