import { type Refusal, readPayments, type TableReading } from "@quorate/bills";
import { looksLikeAddress, looksLikeName, resolveAddress } from "@quorate/home/parse/address";
import { nearest, quote } from "@quorate/home/parse/typed";
import { type AddressBook, ETH, findPayee, invalidInput, isQuorateError } from "@quorate/protocol";
import { getAddressBook, MAX_RUN_LINES } from "@quorate/sdk";
import { readTable } from "@quorate/sources/table";
import type { Address } from "viem";
import { refuseEther, resolveAsset } from "./asset.ts";
import type { AgentScope } from "./scope.ts";

export type { TableFault } from "@quorate/bills";

/** A bad cell is reported with its row. A network error is thrown. */
function orRefusal<Value>(
  lookUp: (text: string) => Promise<Value>,
): (text: string) => Promise<Value | Refusal> {
  return (text) =>
    lookUp(text).catch((error) =>
      isQuorateError(error, "invalid_input", "not_found", "refused")
        ? { fault: error.message }
        : Promise.reject(error),
    );
}

/** The payments in a CSV or XLSX file, or its faults. */
export async function readPaymentsIn(
  { home, connection, agent, nodes }: AgentScope,
  file: { name: string; bytes: Uint8Array },
  defaultAsset: string | undefined,
): Promise<TableReading> {
  const table = await readTable(file.name, file.bytes).catch((error) =>
    isQuorateError(error) ? error : Promise.reject(error),
  );
  if (table instanceof Error) return { faults: [{ message: table.message }] };

  let book: Promise<AddressBook | undefined> | undefined;
  // Anyone can mint an agent called "alice", so in a file a bare name is never an agent's label.
  async function payee(text: string): Promise<Address> {
    if (looksLikeAddress(text) || looksLikeName(text) || /0x|^\P{L}*$/u.test(text))
      return resolveAddress(connection, text);
    book ??= getAddressBook(connection, nodes, agent.agentId).catch((error) => {
      if (!isQuorateError(error, "forbidden")) throw error;
      throw invalidInput(
        `This key may not read the address book of ${agent.name}. Give addresses, or use the key of one of its readers.`,
      );
    });
    const entry = findPayee(await book, text);
    if (entry) return entry.address;
    const like = nearest(text, (await book)?.entries.map(({ name }) => name) ?? []);
    const fix = like ? `The nearest is "${like}".` : "Add it, or give an address or a full ENS name.";
    throw invalidInput(`${quote(text)} is not in the address book. ${fix}`);
  }
  const asset = orRefusal(async (text) => {
    const found = await resolveAsset(home, text);
    if (found.address === ETH) refuseEther(connection, text);
    return found;
  });

  return readPayments(table, {
    payee: orRefusal(payee),
    asset,
    defaultAsset,
    maxLines: MAX_RUN_LINES,
  });
}
