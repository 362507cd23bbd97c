import type { Deployment } from "@quorate/protocol";
import type { Address, Hex, PublicClient, TypedDataDefinition } from "viem";

/** A viem client and the deployment that it reaches. Every function of the SDK takes one first. */
export type Connection = { client: PublicClient; deployment: Deployment };

/** Whoever signs typed data: a viem account as it is, or a wrapper round a wallet. */
export type Signer = { address: Address; signTypedData(typedData: TypedDataDefinition): Promise<Hex> };
