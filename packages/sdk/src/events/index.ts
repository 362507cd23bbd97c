export type { QuorateEvent } from "./event.ts";
export { type FeedOptions, followEvents } from "./follow.ts";
export type { FeedItem } from "./reader.ts";
