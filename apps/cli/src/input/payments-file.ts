import { readFile } from "node:fs/promises";
import { type Refusal, readPayments, type TableFault, type TablePayment } from "@quorate/bills";
import type { OpenAgent } from "@quorate/home/open";
import { looksLikeAddress, looksLikeName, resolveAddress } from "@quorate/home/parse/address";
import { nearest, quote } from "@quorate/home/parse/typed";
import {
  type AddressBook,
  ETH,
  findPayee,
  invalidInput,
  isQuorateError,
  QuorateError,
} from "@quorate/protocol";
import { getAddressBook, MAX_RUN_LINES } from "@quorate/sdk";
import { readTable } from "@quorate/sources/table";
import type { Address } from "viem";
import { refuseEther, resolveAsset } from "./asset.ts";

const SHOWN_FAULTS = 5;

/** What is wrong with a cell is its row's fault. Trouble with the network is not. */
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

function describeFaults(faults: readonly TableFault[]): string {
  const shown = faults
    .slice(0, SHOWN_FAULTS)
    .map(({ row, message }) => (row ? `Row ${row}: ${message}` : message));
  const rest = faults.slice(SHOWN_FAULTS).map(({ row }) => row);
  return [...shown, ...(rest.length > 0 ? [`There are also faults in rows ${rest.join(", ")}.`] : [])].join(
    " ",
  );
}

/** The payments in a CSV or XLSX file, or an error that names its bad rows. */
export async function readPaymentsFile(
  { home, connection, agent, nodes }: OpenAgent,
  path: string,
  defaultAsset: string | undefined,
): Promise<{ payments: TablePayment[]; notes: string[] }> {
  const refuse = (why: string): QuorateError =>
    new QuorateError("invalid_input", `${path} was not used, and nothing was sent. ${why}`, {
      outcome: "did-not",
    });
  const bytes = await readFile(path).catch(({ code }) => {
    throw refuse(`It cannot be read (${code}). Check the path.`);
  });
  const table = await readTable(path, bytes).catch((error) => {
    throw isQuorateError(error) ? refuse(error.message) : error;
  });

  let book: Promise<AddressBook | undefined> | undefined;
  // Anyone can mint an agent called "alice", so in a file a bare name is never an agent's label.
  async function payee(text: string): Promise<Address> {
    if (looksLikeAddress(text) || looksLikeName(text) || /0x|^\P{L}*$/u.test(text))
      return resolveAddress(connection, text);
    book ??= getAddressBook(connection, nodes, agent.agentId).catch((error) => {
      if (!isQuorateError(error, "forbidden")) throw error;
      throw invalidInput(
        `This key may not read the address book of ${agent.name}. Give addresses, or pick another with --as.`,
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

  const reading = await readPayments(table, {
    payee: orRefusal(payee),
    asset,
    defaultAsset,
    maxLines: MAX_RUN_LINES,
  });
  if ("faults" in reading) throw refuse(describeFaults(reading.faults));
  return reading;
}
