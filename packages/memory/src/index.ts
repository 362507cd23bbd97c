export type { MemoryItem } from "./item.ts";
