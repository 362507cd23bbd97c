import type { AgentScope } from "@quorate/forms/scope";
import { type AddressBook, hashAddressBook, invalidInput, QuorateError, sameJson } from "@quorate/protocol";
import { getPolicy, type Policy, setPolicyTransaction } from "@quorate/sdk";
import { keepUnpublished } from "../../../data/book.ts";
import { type Change, findOpen } from "../../../parts/change.tsx";

/** `editor` is absent for someone who may only look. */
export type Section = { editor: AgentScope | undefined; policy: Policy };

type Edit = Pick<Change, "title" | "terms" | "cautions"> & {
  fields?: Partial<Pick<Policy, "budgets" | "anyPayee" | "payees">>;
  book?: AddressBook;
};

/** By agent, the policy that the last change from this page is to replace. */
const replaced = new Map<number, Policy>();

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
  const isOvertaking = replaced.has(agentId) && sameJson(replaced.get(agentId), shown);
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
      replaced.set(agentId, shown);
    },
  };
}
