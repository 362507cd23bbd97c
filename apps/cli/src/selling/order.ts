// What a route needs to sell an answer. It loads nothing of x402's.
import type { OpenAgent } from "@quorate/home/open";
import type { Price } from "@quorate/protocol";
import type { Interaction, Receipt } from "@quorate/sdk";
import type { Task } from "../gateway/tasks.ts";

export type Offer = OpenAgent & { price: Price };

export type Order = {
  /** The call, which may carry a payment, and the URL that its caller used. */
  call: Request;
  url: string;
  text: string;
  /** The conversation, among this payer's. */
  contextId: string;
  /** What a repeat has in common with it, besides its agent and its payer. */
  sameness: unknown[];
  isRepeatOf(earlier: Task): boolean;
};

/** `headers` tell the payer how it was settled. */
export type Sale = {
  task: Task;
  interaction: Interaction;
  receipt: Receipt;
  headers: Record<string, string>;
};

/** Status 402, with `headers` that say what to pay. */
export class PaymentRequired extends Error {
  readonly headers: Record<string, string>;

  constructor(message: string, headers: Record<string, string>) {
    super(message);
    this.headers = headers;
  }
}
