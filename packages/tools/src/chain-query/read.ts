import { type Json, schema } from "@quorate/protocol";
import { describeRevert } from "@quorate/sdk";
import { revertDataOf } from "@quorate/sdk/internal";
import {
  type AbiFunction,
  type Address,
  decodeAbiParameters,
  encodeFunctionData,
  type Hex,
  numberToHex,
  size,
} from "viem";
import { z } from "zod";
import type { ToolContext } from "../tool.ts";
import { fromAbiValue, parseSignature, toAbiValue } from "./abi.ts";
import { addressNamed } from "./assets.ts";
import { fit, isSafeToDecode, paged } from "./pages.ts";
import { Mistake, type Query, required } from "./query.ts";

/** Fixed, so that a result does not depend on how much gas an RPC is willing to give. */
const GAS = numberToHex(5_000_000);
const MAX_RETURN_BYTES = 8_000;

/** `result` is one value, a list of several, or hex if the signature names no return types. */
export const ReadResult = z.strictObject({ block: schema.count, result: schema.json });

export async function queryRead(context: ToolContext, query: Query): Promise<z.output<typeof ReadResult>> {
  const contract = await addressNamed(context, required(query.contract, "contract"));
  const item = parseSignature("function", required(query.signature, "signature"));
  const given = query.args ?? [];
  if (given.length !== item.inputs.length) {
    const counts = `${item.inputs.length} arguments, and args has ${given.length}`;
    throw new Mistake("invalid_input", `The function takes ${counts}. Give one for each.`);
  }
  const args = item.inputs.map((parameter, index) => toAbiValue(parameter, given[index], index));
  const output = await callAtPin(context, contract, encodeFunctionData({ abi: [item], args }));
  const { offset } = query;
  const isLong = size(output) > MAX_RETURN_BYTES;
  if (isLong && !isSafeToDecode(item.outputs, output))
    throw new Mistake("too_large", "The function returns too much to read. Ask for less.");
  if (isLong && offset === undefined) {
    const fix = "Ask for less, or give offset 0 to read it in pages.";
    throw new Mistake("too_large", `The function returns over ${MAX_RETURN_BYTES} bytes. ${fix}`);
  }

  const block = context.pin.number;
  const result = decode(item, output);
  if (offset === undefined) return { block, result };
  const resultAt = paged(result, offset);
  return fit((pageLength) => ({ block, result: resultAt(pageLength) })) ?? { block, result };
}

function decode({ outputs }: AbiFunction, output: Hex): Json {
  if (outputs.length === 0) return output;
  try {
    const values = decodeAbiParameters(outputs, output);
    return fromAbiValue(values.length === 1 ? values[0] : values);
  } catch {
    const cause = `The function returned ${size(output)} bytes, which do not fit its return types.`;
    throw new Mistake("undecodable", `${cause} Check the signature.`);
  }
}

/** Calls a contract from the agent's account, and gives what it returned. */
export async function callAtPin(
  { connection, agent, pin }: ToolContext,
  to: Address,
  data: Hex,
): Promise<Hex> {
  const { client } = connection;
  const block = { blockHash: pin.hash };
  const output = await client
    .request({ method: "eth_call", params: [{ from: agent.account, to, data, gas: GAS }, block] })
    .catch((error) => {
      const revert = revertDataOf(error);
      if (revert === undefined) throw error;
      throw new Mistake("reverted", `The call fails because ${describeRevert(revert)}.`);
    });
  if (output === "0x" && (await client.request({ method: "eth_getCode", params: [to, block] })) === "0x") {
    throw new Mistake("not_a_contract", `There is no contract at ${to}. Check the address.`);
  }
  return schema.hex.parse(output);
}
