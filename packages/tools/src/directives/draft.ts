// Turns the payments that a lobe lists into lines, each with the key that its bill would have alone.
import {
  type DraftLine,
  findPayee,
  inDraftOrder,
  lineKeyOf,
  MAX_RUN_LINES,
  paymentOf,
  requestIdOf,
  spellingIn,
} from "@quorate/protocol";
import { getToken } from "@quorate/sdk";
import { coinOf } from "@quorate/sdk/internal";
import { type Address, formatUnits, getAddress, isAddress } from "viem";
import { z } from "zod";
import { Mistake, optional } from "../chain-query/query.ts";
import { messagesIn } from "../decision/bills.ts";
import { doubtOf } from "../decision/doubts.ts";
import { hasSeenUnverified } from "../mcp/unverified.ts";
import type { ToolContext } from "../tool.ts";
import { actionOf, intentFields } from "./action.ts";
import { keyFields, nameOf } from "./key.ts";

const Listed = z.object({
  to: z.string().max(100).describe("the payee's address, or its name in your address book"),
  amount: intentFields.amount,
  asset: intentFields.asset,
  ...keyFields,
});
export type Listed = z.output<typeof Listed>;

export const runFields = {
  payments: optional(
    z.array(Listed).max(MAX_RUN_LINES),
    "to pay several bills at once, in place of `to` and the rest. Bills that are paid already are left out for you. About 80 fit in a call",
  ),
  from: optional(
    z.string().max(100),
    "the funder whose mandate pays, only if the asker or your owner's guidance names it. Otherwise your own account pays",
  ),
};

/** Anyone can grant a mandate, and "pay" a bill in a worthless token. So no message, memory or peer can name a funder. */
async function funderOf(
  { request, definition, readAddressBook }: ToolContext,
  from: string,
): Promise<Address> {
  const said = `${request.origin.kind === "reply" ? "" : request.text}\n${definition.guidance ?? ""}`;
  const written = from.trim() && spellingIn(said, from);
  const funder =
    written &&
    (isAddress(written) ? getAddress(written) : findPayee(await readAddressBook?.(), written)?.address);
  if (funder) return funder;
  throw new Mistake(
    "permission_denied",
    "Neither the asker nor your owner's guidance names that funder. Copy `from` from them, or leave it out.",
  );
}

export async function draftOf(
  context: ToolContext,
  payments: readonly Listed[],
  from: string | undefined,
): Promise<DraftLine[]> {
  const funder = from === undefined ? undefined : await funderOf(context, from);
  const lines: DraftLine[] = [];
  for (const [index, listed] of payments.entries()) {
    try {
      lines.push(await lineOf(context, listed, funder));
    } catch (error) {
      throw error instanceof Mistake
        ? new Mistake(error.code, `Payment ${index + 1}: ${error.message}`)
        : error;
    }
  }
  const draft = inDraftOrder(lines);
  if (draft.length === lines.length) return draft;
  throw new Mistake(
    "invalid_input",
    "Two payments are the same. Remove one, or give each its own reference.",
  );
}

async function lineOf(context: ToolContext, listed: Listed, funder: Address | undefined): Promise<DraftLine> {
  const { connection, agent, request, pin, calls } = context;
  const action = await actionOf(context, agent.agentId, listed);
  const payment = paymentOf(action);
  if (!payment) throw new Mistake("invalid_input", "It is no payment. Give `to`, `amount` and `asset`.");
  const { payee, asset } = payment;
  if (funder && action.data === "0x")
    throw new Mistake("invalid_input", "A mandate pays only tokens. Leave `from` out.");

  const named = nameOf(context, listed, action);
  const isNameless = named.key === requestIdOf(connection.deployment, request);
  const key = isNameless ? lineKeyOf(named.key, payee) : named.key;
  const cited = messagesIn(calls).find(({ id }) => id === key);
  // A line with no bill is one whose caller chose its key.
  const bill = named.bill ?? (isNameless ? {} : { reference: key });

  const { symbol = "", decimals = 0 } = await getToken(connection, asset, { blockHash: pin.hash });
  const doubt =
    (cited &&
      doubtOf(
        cited.text,
        { payee, symbol, amount: formatUnits(payment.amount, decimals), reference: listed.reference?.trim() },
        {
          book: (await context.readAddressBook?.())?.entries ?? [],
          coin: coinOf(connection).symbol,
          own: [agent.account, asset, funder ?? agent.account],
        },
      )) ??
    (hasSeenUnverified(context) ? ({ of: "evidence" } as const) : undefined);
  return { key, bill, ...payment, ...(funder && { funder }), ...(doubt && { doubt }) };
}
