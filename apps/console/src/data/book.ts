// Members take a book only once its hash is on chain, which for a Safe may be days after the page made it.
// Until then this browser has the only copy, so it keeps that past a reload.
import { AddressBook, type Agent, hashAddressBook, QuorateError, readJson } from "@quorate/protocol";
import { getAddressBook, publishAddressBook } from "@quorate/sdk";
import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Hash } from "viem";
import { useSession } from "../wallet/session.tsx";
import { TICK_MS } from "./live.ts";
import { useNetwork } from "./network.ts";
import { committeeOf } from "./records.ts";

const keyOf = (hash: Hash): string => `quorate.unpublished-book.${hash}`;

/** It throws if the browser will not store it, and the change must then not be signed. */
export function keepUnpublished(book: AddressBook): void {
  localStorage.setItem(keyOf(hashAddressBook(book)), JSON.stringify(book));
}

export function findUnpublished(hash: Hash | undefined): AddressBook | undefined {
  return hash && readJson(AddressBook, localStorage.getItem(keyOf(hash)) ?? "");
}

/** The book with this hash, for a reader. If this browser made it, the members are given it first. */
export function useBook(agent: Agent, hash: Hash | undefined): UseQueryResult<AddressBook> {
  const network = useNetwork();
  const { connection } = network;
  const { wallet, reader } = useSession();
  const nodes = findUnpublished(hash) ? wallet?.nodes : reader;
  const { agentId } = agent;
  return useQuery({
    queryKey: ["book", wallet?.nodes.signer.address, hash],
    gcTime: 0,
    refetchInterval: ({ state }) => (state.error && findUnpublished(hash) ? TICK_MS : false),
    queryFn:
      nodes && hash
        ? async ({ client }) => {
            await committeeOf(network, agent);
            const unpublished = findUnpublished(hash);
            if (unpublished) {
              await publishAddressBook(connection, nodes, { agentId, book: unpublished });
              localStorage.removeItem(keyOf(hash));
              void client.invalidateQueries({ queryKey: ["agent", agentId] });
            }
            // Even then it is the members who say whether this person may read it.
            const book = await getAddressBook(connection, nodes, agentId);
            if (book && hashAddressBook(book) === hash) return book;
            throw new QuorateError("conflict", "The address book has just been changed. Reload the page.");
          }
        : skipToken,
  });
}
