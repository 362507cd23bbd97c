import {
  type Deployment,
  hashPart,
  hashRecord,
  type LandedEntry,
  type Pin,
  type Proposal,
  parse,
  QuorateError,
  REQUEST_PART,
  RESPONSE_PART,
  recoverSigner,
  requestIdOf,
  schema,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";
import { z } from "zod";
import { getPin } from "../blocks.ts";
import { checkChainId, createChainClient } from "../chain/client.ts";
import { getEntries } from "../chain/history.ts";
import { getBlockNumber } from "../chain/rpc.ts";
import { isPruned, retryUntilWhole } from "../chain/search.ts";
import type { Connection } from "../connection.ts";
import { getAttribution, getRegistryInEns } from "./attribution.ts";
import { excessOf, falseReceipt, ParsedReceipt } from "./receipt.ts";

/** What a receipt proves, and of whom. */
export type VerifiedReceipt = {
  chainId: number;
  ledger: Address;
  registry: Address;
  agentId: number;
  /** What the registry calls the agent. Anyone can deploy one under any name, so see `vouchedBy`. */
  name: string;
  /** Who says that this ledger is the right one: the caller, who named it; ENS, for `name`; or nobody. */
  vouchedBy: "caller" | "ens" | "nobody";
  seq: number;
  txHash: Hash;
  blockNumber: number;
  /** The block's time, in seconds, and its depth, counting itself. */
  time: number;
  confirmations: number;
  asker: Address;
  /** Whether the asker's key signed the question. A contract wallet, or a request on chain, is the committee's word. */
  askerSigned: boolean;
  /** The stranger who bought the answer, on the asker's word. The question is theirs, and not the asker's. */
  payer?: Address;
  question: string;
  /** What the asker proposed, and the committee's verdict. That it was approved does not show that it ran. */
  proposal?: Proposal & { approved: boolean };
  answer: string;
  /** The answer was made from something that its committee could not check. */
  unverified: boolean;
};

const Expected = z.object({
  ledger: schema.address.optional(),
  name: z.string().trim().toLowerCase().optional(),
  ens: schema.address.optional(),
});

/** ENS's universal resolver, on Ethereum and Sepolia. */
const ENS = { address: "0xeeeeeeee14d718c2b47d9923deab1335e144eeee", chainIds: [1, 11_155_111] } as const;

/**
 * Checks a receipt against the chain, with no node and no key. It reads one block's logs and the latest state, and
 * throws `corrupt` for a false one. With neither `ledger` nor `name`, the receipt may be any deployment's: read
 * `vouchedBy` before you believe its name.
 *
 * @example
 * import { readFileSync } from "node:fs";
 *
 * const { question, answer } = await verifyReceipt(JSON.parse(readFileSync("receipt.json", "utf8")), {
 *   rpcUrl: "https://rpc.example.com",
 *   name: "treasury.agents.example.eth",
 * });
 */
export async function verifyReceipt(
  receipt: unknown,
  options: {
    rpcUrl: string;
    /** The ledger that it must be from. */
    ledger?: Address | undefined;
    /** The full name of the agent that it must be from. ENS must bear that out, unless `ledger` is given. */
    name?: string | undefined;
    /** ENS's universal resolver, on a chain other than Ethereum and Sepolia. */
    ens?: Address | undefined;
  },
): Promise<VerifiedReceipt> {
  const expected = parse(Expected, options, "option");
  const parsed = parseReceipt(receipt);
  const { chainId, ledger, seq, blockNumber, header, question, answer } = parsed;
  const { request } = question;
  const { agentId } = request;
  if (expected.ledger && expected.ledger !== ledger) {
    throw falseReceipt(`it is from ledger ${ledger}, and not ${expected.ledger}`);
  }

  // All that the functions below read of a deployment.
  const deployment = { chainId, startBlock: 0, contracts: { InteractionLedger: ledger } } as Deployment;
  const connection = { client: createChainClient({ rpcUrl: options.rpcUrl, chainId }), deployment };
  requireConsistent(deployment, parsed);
  await checkChainId(connection, chainId);
  const { entry, block, latest } = await findOnChain(connection, parsed);

  const { registry, name } = await getAttribution(connection, ledger, agentId);
  const ens = expected.ens ?? (ENS.chainIds.some((id) => id === chainId) ? ENS.address : undefined);
  const inEns = !expected.ledger && ens && name ? await getRegistryInEns(connection, ens, name) : undefined;
  if (inEns && inEns !== registry) {
    throw falseReceipt(`ENS resolves ${name} to registry ${inEns}, and the receipt is from ${registry}`);
  }
  const vouchedBy = expected.ledger ? "caller" : inEns ? "ens" : "nobody";
  if (expected.name !== undefined) requireName(expected.name, { agentId, name, vouchedBy });

  const { origin, proposal } = request;
  const signer = origin.kind === "signed" && (await recoverSigner(header.job.requestId, origin.signature));
  return {
    ...{ chainId, ledger, registry, agentId, name, vouchedBy, seq },
    txHash: entry.txHash,
    blockNumber,
    time: block.timestamp,
    confirmations: Math.max(latest - blockNumber, 0) + 1,
    asker: request.asker,
    askerSigned: signer === request.asker,
    ...(request.payer && { payer: request.payer }),
    question: request.text,
    ...(proposal && { proposal: { ...proposal, approved: header.verdict?.approved === true } }),
    answer: answer.text,
    unverified: header.parts[RESPONSE_PART]?.unverified === true,
  };
}

function parseReceipt(receipt: unknown): ParsedReceipt {
  if (Object(receipt).version > 1) {
    throw new QuorateError("unsupported_version", "The receipt is of a later version. Upgrade Quorate.");
  }
  return parse(ParsedReceipt, receipt, "receipt");
}

/** What can be checked with no chain: that the header covers these words, and that they belong together. */
function requireConsistent(deployment: Deployment, { header, question, answer }: ParsedReceipt): void {
  const { request } = question;
  if (hashPart(question) !== header.parts[REQUEST_PART]?.hash) throw falseReceipt("its question was changed");
  if (hashPart(answer) !== header.parts[RESPONSE_PART]?.hash) throw falseReceipt("its answer was changed");
  const excess = excessOf(header, request);
  if (excess) throw falseReceipt(`it holds ${excess}, as no receipt does`);
  // The ID covers the chain and the ledger, so a record that is copied to another ledger fails here.
  const { agentId, requestId } = header.job;
  if (agentId !== request.agentId || requestId !== requestIdOf(deployment, request)) {
    throw falseReceipt("its question was put to another agent, ledger or chain");
  }
}

/** Logs are asked for by the block's number, since an RPC may still serve those of a dropped block by its hash. */
async function findOnChain(
  connection: Connection,
  receipt: ParsedReceipt,
): Promise<{ entry: LandedEntry; block: Pin; latest: number }> {
  const { ledger, seq, blockNumber, header } = receipt;
  const { agentId } = header.job;
  const [block, latest] = await Promise.all([getPin(connection, blockNumber), getBlockNumber(connection)]);
  const entries = await retryUntilWhole(
    () => getEntries(connection, { agentId, fromBlock: blockNumber, toBlock: blockNumber }),
    (found) => found.length > 0 || latest - blockNumber > 2,
  );
  const entry = entries.find((it) => it.seq === seq && it.record === hashRecord(receipt));
  if (entry) return { entry, block, latest };
  if (entries.length === 0 && (await isPruned(connection, ledger, blockNumber))) {
    throw new QuorateError(
      "unavailable",
      `The RPC no longer has the logs of block ${blockNumber}, so the receipt is not checked. Use another RPC.`,
    );
  }
  throw falseReceipt(
    `block ${blockNumber} does not hold it as interaction ${seq} of agent ${agentId}, so it is forged or a reorg has undone that block`,
  );
}

function requireName(
  expected: string,
  { agentId, name, vouchedBy }: Pick<VerifiedReceipt, "agentId" | "name" | "vouchedBy">,
): void {
  if (!name || name !== expected) {
    throw falseReceipt(`it is from ${name || `agent ${agentId}`}, and not ${JSON.stringify(expected)}`);
  }
  if (vouchedBy !== "nobody") return;
  throw new QuorateError(
    "not_found",
    `ENS on this chain does not show that the receipt's registry has the name ${name}, and any registry can claim it. Give the ledger that you trust.`,
  );
}
