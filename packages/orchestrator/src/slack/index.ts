export { type Slack, type SlackOptions, startSlack } from "./app.ts";
export type { SlackAccess } from "./receiver.ts";
