export type { Supplier } from "./fill.ts";
export { createGate, type Gate } from "./gate.ts";
export type { MemoryItem, Remembered } from "./item.ts";
export type { Place } from "./place.ts";
export type { LandedVerdict, Stored } from "./records.ts";
export { openReplica, type Replica } from "./replica.ts";
export * from "./search/index.ts";
export type { PastVerdict } from "./verdicts.ts";
