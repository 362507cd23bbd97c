export { type Committer, type CommitterOptions, createCommitter } from "./committer.ts";
export * from "./frost/index.ts";
export { memberRoutes } from "./routes.ts";
