// The two tools of a trigger with `pay`. They take no input, so no model has a say in what a standing order pays.
import { type Asset, readPayments, type TablePayment } from "@quorate/bills";
import {
  type DraftLine,
  decisionIdOf,
  directivesIn,
  ETH,
  findPayee,
  lineKeyOf,
  MAX_RUN_LINES,
  occasionNameOf,
  Reading,
  type Request,
  readJson,
  rerunOf,
  SourceTable,
  schema,
  type Trigger,
} from "@quorate/protocol";
import { getToken, runCalls } from "@quorate/sdk";
import { coinOf, getDecisionState, quote } from "@quorate/sdk/internal";
import type { Address } from "viem";
import { z } from "zod";
import { addressNamed } from "../chain-query/assets.ts";
import { Mistake } from "../chain-query/query.ts";
import { runQuery, verifyQuery } from "../sources/query.ts";
import type { Tool, ToolContext } from "../tool.ts";
import { findCutShort } from "./cut-short.ts";
import { directiveTool, requireFirst } from "./directive.ts";
import { keyHashOf } from "./key.ts";
import { nextHop, proposerOf } from "./requests.ts";
import { runsOfDraft } from "./runs.ts";

/** `key` names the slot's run: `payroll-2027-01`. */
type Order = NonNullable<Trigger["pay"]> & { key: string };

const MAX_FAULTS = 10;

export function standingOrderOf({ origin }: Request): Order | undefined {
  // A request that a program made up to list tools has no origin.
  if (origin?.kind !== "trigger") return undefined;
  const { trigger, occasion } = origin;
  return trigger.pay && { ...trigger.pay, key: `${trigger.name}-${occasionNameOf(trigger, occasion)}` };
}

export function standingOrderTools(order: Order): Tool[] {
  const query = { kind: "table", id: order.table } as const;
  const readTable: Tool = {
    name: "read_table",
    description: "Reads the rows of the standing order's table.",
    input: z.strictObject({}),
    output: Reading,
    errors: ["not_found", "permission_denied", "source_unavailable"],
    sideEffects: "none",
    verification: "signed",
    run: (context) => runQuery(context, query),
    verify: (context, _input, claimed) => verifyQuery(context, query, claimed),
  };
  const payTable = directiveTool({
    name: "pay_table",
    description: "Proposes the payments of the table that was read, as this slot's run.",
    input: z.strictObject({}),
    errors: ["permission_denied", "already_decided", "already_done", "cannot_pay"],
    async direct(context) {
      const { agent, connection } = context;
      requireFirst(context, "propose", (earlier) => earlier.type === "request");
      if (runCalls(connection).length === 0)
        throw new Mistake(
          "cannot_pay",
          "This deployment has no contracts for runs. Run its deploy task again.",
        );
      const asker = await proposerOf(context);
      const { funder } = order;
      // A row is paid in every slot, so even one with a reference has the slot in its key.
      const rows = (await paymentsOf(context, order)).map(({ payee, asset, amount, reference }) => ({
        key: lineKeyOf(reference ? `${order.key}/${reference}` : order.key, payee),
        payee,
        asset: asset.address,
        amount,
        ...(funder && { funder }),
      }));
      const { draft, gone } = await stillOwed(context, rows);
      const { proposals, notes, leftOut } = await runsOfDraft(context, draft, asker);
      const keys = await freeKeys(context, order.key, proposals.length, asker);
      const [proposal, ...further] = proposals.map((run, index) => ({
        ...run,
        key: keys[index] as string,
        attempt: 1,
        toleranceBps: 0,
      }));
      const text = `This is the standing order ${order.key}, from the owner's table ${order.table}.`;
      const run = { draft, further, leftOut: [...leftOut, ...gone] };
      return {
        directive: { ...nextHop(context), agentId: agent.agentId, asker, text, proposal, run },
        note: notes.join(" "),
      };
    },
  });
  return [readTable, payTable] as Tool[];
}

/**
 * A rerun pays only the rows of the runs that an edit cut short. A row whose payee or reference was edited since has a
 * new key, and could pay someone twice.
 */
async function stillOwed(
  context: ToolContext,
  rows: DraftLine[],
): Promise<{ draft: DraftLine[]; gone: string[] }> {
  const { request, history } = context;
  const { origin } = request;
  if (origin.kind !== "trigger" || rerunOf(origin.occasion) === undefined) return { draft: rows, gone: [] };
  const cut =
    history &&
    (await findCutShort({ ...context, answerTo: history.answerTo }, origin.trigger, origin.occasion.time));
  // Nodes erase what is revoked at different times, and `callsOf` goes by the pin.
  if (!cut || directivesIn(await history.callsOf(cut.seq)).length === 0)
    throw new Mistake("invalid_input", "No edit of the agent has cut this slot short.");

  const owed = cut.runs.flatMap(({ proposal }) => proposal?.lines?.map(({ key }) => key) ?? []);
  const draft = rows.filter(({ key }) => owed.includes(key));
  const gone = owed
    .filter((key) => !draft.some((row) => row.key === key))
    .map((key) => `${quote(key)} is no longer in the table.`);
  if (draft.length === 0) throw new Mistake("invalid_input", gone.join(" "));
  return { draft, gone };
}

/** The owner may have paid some of the slot by hand, under its key. */
async function freeKeys(
  context: ToolContext,
  key: string,
  count: number,
  proposer: Address,
): Promise<string[]> {
  const { connection, agent, pin } = context;
  const keys: string[] = [];
  for (let number = 1; keys.length < count; number++) {
    const name = number === 1 ? key : `${key}#${number}`;
    const decisionId = decisionIdOf(agent.agentId, keyHashOf(context, name, proposer));
    if (!(await getDecisionState(connection, decisionId, { blockHash: pin.hash }))) keys.push(name);
  }
  return keys;
}

async function paymentsOf(context: ToolContext, { funder }: Order): Promise<TablePayment[]> {
  const read = context.calls.findLast(({ name }) => name === "read_table")?.observation;
  const table = read?.ok && readJson(SourceTable, Reading.safeParse(read.output).data?.text);
  if (!table) throw new Mistake("invalid_input", "The table has not been read.");
  if ("fault" in table) throw new Mistake("invalid_input", table.fault);

  const book = await context.readAddressBook?.();
  const reading = await readPayments(table.rows, {
    maxLines: MAX_RUN_LINES,
    payee: async (text) =>
      (/^0x/i.test(text) ? schema.address.safeParse(text).data : findPayee(book, text)?.address) ?? {
        fault: `${quote(text)} is neither a valid address nor a name in the address book. Give one of those.`,
      },
    asset: (text) =>
      assetOf(context, text, funder).catch((error) =>
        error instanceof Mistake ? { fault: error.message } : Promise.reject(error),
      ),
  });
  if ("payments" in reading) return reading.payments;
  const faults = reading.faults.map(({ row, message }) => (row ? `Row ${row}: ${message}` : message));
  throw new Mistake("invalid_input", faults.slice(0, MAX_FAULTS).join(" "));
}

async function assetOf(context: ToolContext, text: string, funder: Address | undefined): Promise<Asset> {
  const { connection, pin } = context;
  const address = await addressNamed(context, text);
  if (address === ETH) {
    if (funder) throw new Mistake("invalid_input", "A mandate pays only tokens. Name one.");
    const { symbol, decimals } = coinOf(connection);
    return { address, symbol, decimals };
  }
  const { symbol = address, decimals } = await getToken(connection, address, { blockHash: pin.hash });
  if (decimals === undefined)
    throw new Mistake("invalid_input", `${address} is no token. Check the address.`);
  return { address, symbol, decimals };
}
