// A stranger's program. It has a key, an RPC and the stock libraries, and nothing of Quorate's.
import { Message } from "@a2a-js/sdk";
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import { ExactEvmScheme } from "@x402/evm/exact/client";
import { wrapFetchWithPaymentFromConfig } from "@x402/fetch";
import { parseAbiItem, sha256, stringToBytes } from "viem";

/** A `fetch` that pays what a 402 asks. */
export const paying = (account, send = fetch) =>
  wrapFetchWithPaymentFromConfig(send, {
    schemes: [{ network: "eip155:*", client: new ExactEvmScheme(account) }],
    spendControls: { allowedAssets: true },
  });

export async function connect(url, fetchImpl) {
  const factory = new ClientFactory({
    transports: [new JsonRpcTransportFactory({ fetchImpl })],
    cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
  });
  const client = await factory.createFromUrl(url.replace(/\/?(\.well-known\/.*)?$/, "/"));
  const say = (text, { configuration, ...fields } = {}) =>
    client.sendMessage({
      message: Message.fromJSON({
        messageId: crypto.randomUUID(),
        role: "ROLE_USER",
        parts: [{ text }],
        ...fields,
      }),
      configuration,
    });
  return Object.assign(client, { say });
}

export const artifactOf = (task, name) =>
  task.artifacts.find((it) => it.name === name)?.parts[0].content.value;

/** The question and the answer that the ledger bears out, or `undefined`. */
export async function checkReceipt(
  client,
  { ledger, agentId },
  { seq, blockNumber, header, question, answer },
) {
  const sorted = (_key, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const hash = (tag, value) => sha256(stringToBytes(`quorate/${tag}/1\n${JSON.stringify(value, sorted)}`));
  const [log] = await client.getLogs({
    address: ledger,
    event: parseAbiItem(
      "event Interaction(uint256 indexed agentId, uint64 indexed seq, address indexed executor, bytes32 record)",
    ),
    args: { agentId: BigInt(agentId), seq: BigInt(seq) },
    fromBlock: BigInt(blockNumber),
    toBlock: BigInt(blockNumber),
  });
  const isTrue =
    log?.args.record === hash("record", header) &&
    [question, answer].every((part, index) => hash("part", part) === header.parts[index].hash);
  return isTrue ? { question: question.request.text, answer: answer.text } : undefined;
}
