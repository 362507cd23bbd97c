import type { AgentScope } from "@quorate/forms/scope";
import {
  type AddressBook,
  hashAddressBook,
  invalidInput,
  QuorateError,
  sameJson,
  schema,
  stringify,
} from "@quorate/protocol";
import { getPolicy, type Policy, setPolicyTransaction } from "@quorate/sdk";
import { type Hash, keccak256, stringToBytes } from "viem";
import { z } from "zod";
import { keepUnpublished } from "../../../data/book.ts";
import { noteOf } from "../../../data/notes.ts";
import { type Change, findOpen } from "../../../parts/change.tsx";

/** `editor` is absent for someone who may only look. */
export type Section = { editor: AgentScope | undefined; policy: Policy };

type Edit = Pick<Change, "title" | "terms" | "cautions"> & {
  fields?: Partial<Pick<Policy, "budgets" | "anyPayee" | "payees">>;
  book?: AddressBook;
};

/** The hashes of the policy that this browser last set out to replace, and of what was to replace it. */
const Pending = z.object({ version: z.literal(1), from: schema.hash, to: schema.hash });

const hashOf = (policy: Policy): Hash => keccak256(stringToBytes(stringify(policy)));

/** The contract takes a policy whole, so all that `edit` does not name is sent as it stands in `shown`. */
export async function changePolicy(
  { connection, agent }: AgentScope,
  shown: Policy,
  edit: Edit,
): Promise<Change> {
  const { agentId, owner } = agent;
  const { fields, book, cautions = [], ...words } = edit;
  const policy = { ...shown, ...fields, ...(book && { addressBook: hashAddressBook(book) }) };
  if (sameJson(policy, shown)) throw invalidInput("That is how it is already, so there is nothing to sign.");
  const watch = (): Promise<Policy> => getPolicy(connection, agentId);
  const pending = noteOf(connection.deployment, ["policy", agentId], Pending);
  const [last, from, to] = [pending.read(), hashOf(shown), hashOf(policy)];
  const isOvertaking = last?.from === from && last.to !== to;
  return {
    ...words,
    agentId,
    signer: owner,
    cautions: isOvertaking
      ? [
          ...cautions,
          "Your last change is not on chain. If it is still to come, wait for it: whichever lands second undoes the other.",
        ]
      : cautions,
    // The contract cannot be told which policy a new one is to replace.
    ifLate: `This file sets all of the agent's budgets, payees, listed calls, approver and address book, as they stood on ${new Date().toUTCString()} but for this change. It undoes any other change made before it runs. If one is made, reject this file and make it again.`,
    open: fields && {
      decisions: await findOpen(connection, agentId),
      fate: "will be held to the new limits",
    },
    transactions: [setPolicyTransaction(connection, { agentId, policy })],
    watch,
    async before() {
      if (!sameJson(await watch(), shown))
        throw new QuorateError(
          "conflict",
          "The settings have changed since this was worked out, and it would undo that. Go back, and make it again.",
        );
      if (book) keepUnpublished(book);
      pending.write({ version: 1, from, to });
    },
  };
}
