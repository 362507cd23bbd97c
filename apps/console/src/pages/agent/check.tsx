import { type Agent, emptyHistory, groupBy, type HistoryHead } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { findEntries } from "@quorate/sdk/internal";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Network, useNetwork } from "../../data/network.ts";
import { committeeOf } from "../../data/records.ts";
import { Card } from "../../parts/layout.tsx";
import { Busy, Failure } from "../../parts/states.tsx";
import { useSession } from "../../wallet/session.tsx";
import { count, explain, reveal } from "../../words/text.ts";

/** How many are spelled out for each member. */
const MOST_PROBLEMS = 3;

type Findings = {
  blockNumber: number;
  ledger: HistoryHead;
  /** Whether interactions were found whose hashes lead to it. */
  holds: boolean;
  /** The audit and the number of members that it asked, or why there was none. */
  records: (sdk.Audit & { members: number }) | string;
};

async function check(network: Network, agent: Agent, reader: sdk.NodeClient | undefined): Promise<Findings> {
  const { connection } = network;
  const { agentId } = agent;
  const { number: blockNumber, hash: blockHash } = await sdk.getPin(connection);
  const ledger = await sdk.getHistoryHead(connection, agentId, { blockHash });
  const entries = await findEntries(connection, {
    agentId,
    parent: emptyHistory,
    history: ledger,
    fromBlock: 0,
    toBlock: blockNumber,
  });
  const audit = async (nodes: sdk.NodeClient): Promise<Findings["records"]> => {
    const { members } = await committeeOf(network, agent);
    return { ...(await sdk.audit(connection, nodes, { agentId })), members: members.length };
  };
  const records = reader ? await audit(reader).catch(explain) : "That takes a signed-in reader.";
  return { blockNumber, ledger, holds: entries !== undefined, records };
}

export function CheckTab({ agent }: { agent: Agent }): ReactNode {
  const network = useNetwork();
  const { reader, wallet } = useSession();
  // It asks every member, which a page's own reads do not.
  const nodes = reader && wallet?.nodes;
  const { mutate, data, error, isPending } = useMutation({ mutationFn: () => check(network, agent, nodes) });
  return (
    <Card title="Has this history been altered?">
      <p className="quiet">
        Your browser works out the hash chain from the first interaction on, and compares it with the
        ledger's. Then it checks each member's copy of each record against its hash and its executor's
        signature.
      </p>
      <button type="button" aria-disabled={isPending} onClick={() => isPending || mutate()}>
        Check the history
      </button>
      {isPending && <Busy>Checking…</Busy>}
      {error && <Failure error={error} />}
      <div className="findings" role="status">
        {data && <Chain {...data} />}
        {data && <Copies {...data} />}
      </div>
    </Card>
  );
}

function Chain({ blockNumber, ledger, holds }: Findings): ReactNode {
  return holds ? (
    <p className="note good">
      The hash chain holds. At block {blockNumber}, a history of {count(ledger.length, "interaction")} leads
      to the ledger's head, <code>{ledger.head}</code>.
    </p>
  ) : (
    <p className="note bad">
      The hash chain does not hold. The interactions that the RPC shows do not lead to the ledger's head,{" "}
      <code>{ledger.head}</code>. Tell this console's operator to check its RPC.
    </p>
  );
}

function Copies({ records }: Findings): ReactNode {
  if (typeof records === "string")
    return <p className="note warn">The records were not checked. {reveal(records)}</p>;
  const { ok, interactions, members, problems, unreachable } = records;
  return (
    <>
      {ok ? (
        <p className="note good">
          Every record matches: {count(interactions, "record")} at {members - unreachable.length} of{" "}
          {count(members, "member")}.
        </p>
      ) : (
        <div className="note bad">
          <p>The check found {count(problems.length, "problem")}. Tell the operators of the members below.</p>
          <ul className="items">
            {[...groupBy(problems, (it) => (it.certified ? "The whole committee" : it.node))].map(
              ([who, own]) => (
                <li key={who}>
                  <strong>
                    {who}: {count(own.length, "problem")}
                  </strong>
                  {own.slice(0, MOST_PROBLEMS).map(({ message }) => (
                    <p key={message}>{reveal(message)}</p>
                  ))}
                </li>
              ),
            )}
          </ul>
        </div>
      )}
      {unreachable.length > 0 && (
        <p className="note warn">
          These members were not checked: {unreachable.join(", ")}. Try again later.
        </p>
      )}
    </>
  );
}
