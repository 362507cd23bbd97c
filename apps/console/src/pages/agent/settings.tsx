import type { Agent } from "@quorate/protocol";
import type { ReactNode } from "react";
import { useBook } from "../../data/book.ts";
import { type ShownPolicy, useAgentScope, usePolicy } from "../../data/finance.ts";
import { useIsContract } from "../../parts/safe-file.tsx";
import { Empty, Loaded } from "../../parts/states.tsx";
import { useSession } from "../../wallet/session.tsx";
import { SignIn } from "../../wallet/sign-in.tsx";
import { Book } from "./settings/book.tsx";
import { Budgets } from "./settings/budgets.tsx";
import { Funding } from "./settings/funding.tsx";
import { Mandates } from "./settings/mandates.tsx";
import { Payees } from "./settings/payees.tsx";
import { Triggers } from "./settings/triggers.tsx";

export function Settings({ agent }: { agent: Agent }): ReactNode {
  const query = usePolicy(agent.agentId);
  if (agent.role === "human") return <Empty title="This is a person">A human agent has no settings.</Empty>;
  return <Loaded query={query}>{(shown) => <Sections agent={agent} {...shown} />}</Loaded>;
}

function Sections({ agent, policy, budgets }: ShownPolicy & { agent: Agent }): ReactNode {
  const { address } = useSession();
  const scope = useAgentScope(agent);
  const book = useBook(agent, policy.addressBook);
  // A Safe cannot sign in, so anyone may prepare a change for its signers.
  const isSafe = useIsContract(agent.owner);
  const editor = address === agent.owner || isSafe ? scope : undefined;
  return (
    <>
      {!editor && (
        <div className="note">
          <p>Only the agent's owner changes its budgets, payees and address book. Anyone may fund it.</p>
          {!scope && <SignIn label="Sign in to change them" />}
        </div>
      )}
      <Budgets editor={editor} policy={policy} budgets={budgets} />
      <Payees editor={editor} policy={policy} book={book.data} />
      <Book editor={editor} policy={policy} query={book} />
      <Mandates agent={agent} scope={scope} book={book.data} />
      <Triggers agent={agent} />
      <Funding agent={agent} scope={scope} />
    </>
  );
}
