import { QuorateError, sleep } from "@quorate/protocol";
import {
  type Address,
  formatEther,
  formatTransactionReceipt,
  type Hash,
  type Hex,
  isAddressEqual,
  keccak256,
  type LocalAccount,
  numberToHex,
  type TransactionReceipt,
} from "viem";
import type { Connection } from "../connection.ts";
import { revertDataOf, toRpcError, troubleOf, wordsOf } from "./failures.ts";
import { toRevertError } from "./reverts.ts";
import { call, getBlockNumber, noContractAt, request } from "./rpc.ts";
import type { Transaction } from "./transactions.ts";

type Signed = { from: Address; nonce: number; raw: Hex; hash: Hash; afterBlock: number };

const NONCE_RACES = 30;
const WAIT_MS = 300_000;

const nonceTaken = /nonce (is )?too low|nonce has already been used|oldnonce|replacement|could not replace/i;
const cannotPay = /insufficient (funds|balance)|enough funds|out ?of ?funds|exceeds allowance/i;
const neverValid = /fee|underpriced|gas|chain ?id|invalid sender|oversized|not supported|nonce too high/i;

/**
 * Simulates a transaction, sends it and waits for its receipt. One that would revert is never sent. If
 * another process takes the nonce it is signed again, but only once the first can no longer land.
 *
 * @example
 * const { gasUsed } = await sendTransaction(connection, owner, pauseTransaction(connection, agentId));
 */
export async function sendTransaction(
  connection: Connection,
  account: LocalAccount,
  transaction: Transaction,
): Promise<TransactionReceipt> {
  // A call to an address with no code succeeds and does nothing.
  const { to, data } = transaction;
  if (data !== "0x" && (await request(connection, "eth_getCode", [to, "latest"])) === "0x")
    throw noContractAt(to);

  for (let race = 0; race < NONCE_RACES; race++) {
    const signed = await sign(connection, account, transaction);
    const receipt = (await broadcast(connection, signed, transaction)) && (await waitFor(connection, signed));
    if (receipt)
      return receipt.status === "success" ? receipt : explainFailure(connection, receipt, transaction);
    await sleep(Math.random() * Math.min(25 * 2 ** race, 2_000));
  }
  throw new QuorateError(
    "conflict",
    `Cannot ${transaction.description}: something else keeps sending from ${account.address}. Try again when it has finished.`,
  );
}

async function sign(
  connection: Connection,
  account: LocalAccount,
  transaction: Transaction,
): Promise<Signed> {
  const { to, data, value, description } = transaction;
  const from = account.address;
  const [afterBlock, balance, fees] = await Promise.all([
    getBlockNumber(connection),
    request(connection, "eth_getBalance", [from, "latest"]).then(BigInt),
    connection.client.estimateFeesPerGas().catch((error) => Promise.reject(toRpcError(error))),
  ]);
  if (balance <= value) throw tooPoor(from, transaction, balance);
  const estimate = await request(connection, "eth_estimateGas", [
    { from, to, data, value: numberToHex(value) },
  ]).catch((error) => {
    const revert = revertDataOf(error);
    // A revert's own words are the contract's, and say nothing of the sender.
    if ((revert ?? "0x") === "0x" && cannotPay.test(wordsOf(error)))
      throw tooPoor(from, transaction, balance);
    throw revert === undefined ? error : toRevertError(revert, description);
  });

  // Unused gas is not paid for. The random part keeps two like sends from being taken for one transaction.
  const gas = (BigInt(estimate) * 5n) / 4n + BigInt(Math.floor(Math.random() * 1_000));
  const maxFeePerGas = fees.maxFeePerGas + BigInt(Math.floor(Math.random() * 10_000));
  if (balance < value + gas * maxFeePerGas) throw tooPoor(from, transaction, balance);
  const nonce = Number(await request(connection, "eth_getTransactionCount", [from, "pending"]));
  const { chainId } = connection.deployment;
  const raw = await account.signTransaction({ ...fees, maxFeePerGas, chainId, nonce, gas, to, data, value });
  return { from, nonce, raw, hash: keccak256(raw), afterBlock };
}

function submit({ client }: Connection, { raw }: Signed): Promise<Hash> {
  return client.request({ method: "eth_sendRawTransaction", params: [raw] }, { retryCount: 0 });
}

/** False if the nonce was taken. A failure that is not a plain refusal may hide a broadcast, so it counts as one. */
async function broadcast(connection: Connection, signed: Signed, transaction: Transaction): Promise<boolean> {
  try {
    await submit(connection, signed);
  } catch (cause) {
    // Some nodes mine at once, and report a revert here.
    if (revertDataOf(cause) !== undefined) return true;
    if (troubleOf(cause) === "denied") throw toRpcError(cause);
    const words = wordsOf(cause);
    // A gateway that repeats calls can report this very transaction as the nonce's taker.
    if (nonceTaken.test(words))
      return (await request(connection, "eth_getTransactionByHash", [signed.hash])) !== null;
    if (cannotPay.test(words)) throw tooPoor(signed.from, transaction);
    if (neverValid.test(words)) {
      throw new QuorateError(
        "refused",
        `Cannot ${transaction.description}: the RPC said "${words}". Check the RPC, and try again.`,
        { cause },
      );
    }
  }
  return true;
}

/** The receipt, or `undefined` once a block holds another transaction with the same nonce. */
async function waitFor(connection: Connection, signed: Signed): Promise<TransactionReceipt | undefined> {
  const end = performance.now() + WAIT_MS;
  for (let looks = 0; performance.now() < end; looks++) {
    try {
      const receipt = await request(connection, "eth_getTransactionReceipt", [signed.hash]);
      if (receipt) return formatTransactionReceipt(receipt);
      if (looks % 4 === 3) {
        if (await wasReplaced(connection, signed)) return undefined;
        await submit(connection, signed);
      }
    } catch {
      // It may be on its way, so giving up now would invite a second send.
    }
    await sleep(Math.min(5 * 2 ** looks, 1_000));
  }
  throw new QuorateError(
    "timeout",
    `Transaction ${signed.hash} has no receipt yet, and may still land. Look it up before you send it again.`,
  );
}

async function wasReplaced(
  connection: Connection,
  { from, nonce, hash, afterBlock }: Signed,
): Promise<boolean> {
  if (Number(await request(connection, "eth_getTransactionCount", [from, "latest"])) <= nonce) return false;
  for (let number = await getBlockNumber(connection); number > afterBlock; number--) {
    const block = await connection.client.getBlock({
      blockNumber: BigInt(number),
      includeTransactions: true,
    });
    const taker = block.transactions.find((it) => it.nonce === nonce && isAddressEqual(it.from, from));
    if (taker) return taker.hash !== hash;
  }
  return false;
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

function tooPoor(from: Address, { description }: Transaction, balance?: bigint): QuorateError {
  const holds = balance === undefined ? "too little ETH" : `only ${formatEther(balance)} ETH`;
  return new QuorateError(
    "insufficient_funds",
    `Cannot ${description}: ${from} has ${holds} for it and its gas. Send ETH to that address.`,
  );
}
