import {
  ErrorBody,
  type Pin,
  parse,
  QuorateError,
  type Route,
  shareNextRun,
  stringify,
} from "@quorate/protocol";
import { type Connection, connect, createNodeClient, getPin, type NodeClient } from "@quorate/sdk";
import { cacheReads, hintsOf } from "@quorate/sdk/internal";
import { createContext, use } from "react";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import type { z } from "zod";
import { type ConsoleInfo, RPC_PATH, siteRoute } from "../api.ts";

export type Network = {
  site: ConsoleInfo;
  connection: Connection;
  /** It calls members for what is no secret, with a key made for the page. */
  guest: NodeClient;
  /** The latest block. Those who ask together get the same one, so their views at it share a call. */
  getLatest(): Promise<Pin>;
};

export const NetworkContext = createContext<Network | undefined>(undefined);

export function useNetwork(): Network {
  return use(NetworkContext) as Network;
}

function urlOf(path: string): string {
  return new URL(`.${path}`, location.href).href;
}

/** Calls the server that served the page. */
export async function callServer<Input extends z.ZodType, Output extends z.ZodType>(
  route: Route<Input, Output>,
  input: z.output<Input>,
): Promise<z.output<Output>> {
  const headers = { "content-type": "application/json" };
  const body: unknown = await fetch(urlOf(route.path), { method: "POST", headers, body: stringify(input) })
    .then((response) => response.json())
    .catch((cause) => {
      const message = "The console's server does not answer. Check your connection, and that it is running.";
      throw new QuorateError("unavailable", message, { cause });
    });
  const error = ErrorBody.safeParse(body).data?.error;
  if (error) throw new QuorateError(error.code, error.message);
  return parse(route.output, body, "answer from the console's server");
}

export async function openNetwork(): Promise<Network> {
  const site = await callServer(siteRoute, {});
  const connection = cacheReads(await connect({ rpcUrl: urlOf(RPC_PATH), deployment: site.deployment }));
  const guest = createNodeClient(site.deployment, privateKeyToAccount(generatePrivateKey()));
  // The browser lets the page call only these committees.
  const hints = hintsOf(connection, guest, (committeeId) => site.committees.includes(committeeId));
  return {
    site,
    connection: { ...connection, hints },
    guest,
    getLatest: shareNextRun(() => getPin(connection)),
  };
}
