import { backoffMs, classifyBroadcast, QuorateError, sleep } from "@quorate/protocol";
import {
  type Address,
  formatGwei,
  type LocalAccount,
  numberToHex,
  parseGwei,
  type TransactionReceipt,
} from "viem";
import type { Connection } from "../connection.ts";
import { coinOf, formatCoin } from "./coin.ts";
import { type Delivery, type Draft, deliver, getHead, getNonce, getTip, isTooCheap } from "./deliver.ts";
import { revertDataOf, wordsOf } from "./failures.ts";
import { max, min, openingFees } from "./fees.ts";
import { floorOf } from "./floor.ts";
import { toRevertError } from "./reverts.ts";
import { call, noContractAt, request } from "./rpc.ts";
import type { Transaction } from "./transactions.ts";

type FeeOptions = {
  /** The most to offer for a unit of gas, in wei. By default 200 gwei, or four times the price at the start. */
  feeCeiling?: bigint | undefined;
  /** How long a transaction may be passed over before its fees are raised. 15 seconds by default. */
  bumpAfterMs?: number;
};

/** `isCeilingBalance`: the sender can afford no more, though its options would allow it. */
type Prepared = Draft & { isCeilingBalance: boolean };

const NONCE_RACES = 30;
const FEE_CEILING = parseGwei("200");

/**
 * Simulates a transaction, sends it and waits for its receipt. One that would revert is never sent. Its fees
 * are raised if need be, up to a ceiling. If another process takes the nonce it is signed again, but only once
 * the first can no longer land. Later reads through the connection see its block.
 *
 * @example
 * const { transactionHash } = await sendTransaction(connection, account, pauseTransaction(connection, agentId));
 */
export async function sendTransaction(
  connection: Connection,
  account: LocalAccount,
  transaction: Transaction,
  { feeCeiling, bumpAfterMs = 15_000 }: FeeOptions = {},
): Promise<TransactionReceipt> {
  // A call to an address with no code succeeds and does nothing.
  const { to, data } = transaction;
  if (data !== "0x" && (await request(connection, "eth_getCode", [to, "latest"])) === "0x")
    throw noContractAt(to);

  for (let race = 0; race < NONCE_RACES; race++) {
    const draft = await prepare(connection, account, transaction, feeCeiling);
    const delivery = await deliver(connection, draft, bumpAfterMs);
    if (delivery.status === "landed") {
      const { receipt } = delivery;
      return receipt.status === "success" ? receipt : explainFailure(connection, receipt, transaction);
    }
    if (delivery.status !== "displaced") throw explainDelivery(connection, delivery, draft, transaction);
    await sleep(Math.random() * backoffMs(race, { firstMs: 25 }));
  }
  throw new QuorateError(
    "conflict",
    `Cannot ${transaction.description}: something else keeps sending from ${account.address}. Try again when it has finished.`,
  );
}

async function prepare(
  connection: Connection,
  account: LocalAccount,
  transaction: Transaction,
  feeCeiling: bigint | undefined,
): Promise<Prepared> {
  const { to, data, value, description } = transaction;
  const from = account.address;
  const [{ number, baseFee }, tip] = await Promise.all([getHead(connection), getTip(connection)]);
  const balance = BigInt(await request(connection, "eth_getBalance", [from, numberToHex(number)]));
  if (balance <= value) throw tooPoor(connection, from, transaction, balance);

  // Unless a receipt rules it out, the node picks the block: an idle local chain's last one has an old time.
  const at = floorOf(connection) === undefined ? [] : [numberToHex(number)];
  const estimate = await request(connection, "eth_estimateGas", [
    { from, to, data, value: numberToHex(value) },
    ...at,
  ]).catch((error) => {
    const revert = revertDataOf(error);
    // A revert's own words are the contract's, and say nothing of the sender.
    if ((revert ?? "0x") === "0x" && classifyBroadcast(wordsOf(error)) === "unfunded")
      throw tooPoor(connection, from, transaction, balance);
    throw revert === undefined ? error : toRevertError(revert, description);
  });

  // Unused gas is not paid for. The random parts keep two like sends from being taken for one transaction.
  const gas = (BigInt(estimate) * 5n) / 4n + BigInt(Math.floor(Math.random() * 1_000));
  const allowed = feeCeiling ?? max(FEE_CEILING, 4n * (baseFee + tip));
  const ceiling = min(allowed, (balance - value) / gas);
  const fees = openingFees({ baseFee, tip }, ceiling);
  if (!fees && ceiling < allowed) throw tooPoor(connection, from, transaction, balance);
  if (!fees) throw tooDear(transaction, ceiling);
  fees.maxFeePerGas = min(fees.maxFeePerGas + BigInt(Math.floor(Math.random() * 10_000)), ceiling);

  // A backend that lags gives a pending nonce that is already used.
  const nonces = await Promise.all([
    getNonce(connection, from, "pending"),
    getNonce(connection, from, number),
  ]);
  const nonce = Math.max(...nonces);
  const { chainId } = connection.deployment;
  return {
    from,
    nonce,
    freeAt: number,
    fees,
    ceiling,
    isCeilingBalance: ceiling < allowed,
    sign: (offered) => account.signTransaction({ ...offered, chainId, nonce, gas, to, data, value }),
  };
}

/** Says whether nothing was sent, or it may still land. */
function explainDelivery(
  connection: Connection,
  delivery: Extract<Delivery, { status: "refused" | "pending" }>,
  { from, nonce, ceiling, isCeilingBalance }: Prepared,
  transaction: Transaction,
): QuorateError {
  if (delivery.status === "refused") {
    const { answer } = delivery;
    if (answer.status === "unfunded" || (isTooCheap(answer) && isCeilingBalance))
      return tooPoor(connection, from, transaction);
    if (isTooCheap(answer)) return tooDear(transaction, ceiling);
    return new QuorateError(
      "refused",
      `Cannot ${transaction.description}: the RPC said "${answer.words}". Check the RPC, and try again.`,
      { cause: answer.cause },
    );
  }
  const limit = isCeilingBalance ? `${from} can afford` : `the fee ceiling of ${formatGwei(ceiling)} gwei`;
  const cause = {
    ceiling: ` when fees fall: gas costs more than ${limit}`,
    queued: `: it waits behind an earlier transaction of ${from}`,
    unknown: "",
  }[delivery.cause];
  const { hashes } = delivery;
  const lookUp =
    hashes.length === 1
      ? "Look it up"
      : `It replaces cheaper ones, so see that nonce ${nonce} of ${from} is unused`;
  return new QuorateError(
    "timeout",
    `Transaction ${hashes.at(-1)} has no receipt yet, and may still land${cause}. ${lookUp} before you send it again.`,
    { outcome: "may-still" },
  );
}

/** The state changed between the simulation and the block. */
async function explainFailure(
  connection: Connection,
  { from, blockHash, transactionHash }: TransactionReceipt,
  { to, data, value, description }: Transaction,
): Promise<never> {
  const replay = await call(connection, { from, to, data, value: numberToHex(value) }, { blockHash }).catch(
    () => undefined,
  );
  if (replay?.reverted) throw toRevertError(replay.data, description);
  throw new QuorateError(
    "reverted",
    `Cannot ${description}: transaction ${transactionHash} reverted. Try again.`,
  );
}

function tooDear({ description }: Transaction, ceiling: bigint): QuorateError {
  return new QuorateError(
    "refused",
    `Cannot ${description}: gas costs more than the fee ceiling of ${formatGwei(ceiling)} gwei, so nothing was sent. Raise it, or wait for fees to fall.`,
  );
}

function tooPoor(
  connection: Connection,
  from: Address,
  { description }: Transaction,
  balance?: bigint,
): QuorateError {
  const { symbol } = coinOf(connection);
  const holds = balance === undefined ? `too little ${symbol}` : `only ${formatCoin(connection, balance)}`;
  return new QuorateError(
    "insufficient_funds",
    `Cannot ${description}: ${from} has ${holds} for it and its gas. Send ${symbol} to that address.`,
  );
}
