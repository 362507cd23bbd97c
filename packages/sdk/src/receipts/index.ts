export { createReceipt } from "./create.ts";
export type { Receipt } from "./receipt.ts";
export { type VerifiedReceipt, verifyReceipt } from "./verify.ts";
