import { DstackClient } from "@phala/dstack-sdk";
import { Attestation, describeError, QuorateError } from "@quorate/protocol";
import { type Hex, hexToBytes } from "viem";

/** Asks dstack's guest agent for a quote. `endpoint` is its socket or URL. */
export async function quoteFromDstack(endpoint: string, reportData: Hex): Promise<Hex> {
  try {
    const { quote } = await new DstackClient(endpoint).getQuote(hexToBytes(reportData));
    return Attestation.shape.quote.parse(`0x${quote.replace(/^0x/, "")}`);
  } catch (cause) {
    throw new QuorateError(
      "unavailable",
      `The executor's TEE gave no quote (${describeError(cause)}). Its operator should check dstack.`,
      { cause },
    );
  }
}
