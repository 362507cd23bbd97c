import type { Agent } from "@quorate/protocol";
import { type Grant, revokeTransaction } from "@quorate/sdk";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useGrants } from "../../data/chain.ts";
import { useNetwork } from "../../data/network.ts";
import { Confirm } from "../../parts/dialog.tsx";
import { Badge, Fact } from "../../parts/layout.tsx";
import { Empty, Loaded, Progress } from "../../parts/states.tsx";
import { Party, Time, Words } from "../../parts/values.tsx";
import { useSession, type Wallet } from "../../wallet/session.tsx";
import { nameOf } from "../../words/text.ts";

const SOON_SECONDS = 7 * 86_400;

export function Sources({ agent }: { agent: Agent }): ReactNode {
  return (
    <Loaded query={useGrants(agent.agentId)}>
      {(grants) =>
        grants.length > 0 ? (
          grants.map((grant) => <Source key={grant.grantId} agent={agent} grant={grant} />)
        ) : (
          <Empty title="This agent may read no source">
            Whoever owns a folder or a mailbox can let it, with <code>quorate source grant</code>.
          </Empty>
        )
      }
    </Loaded>
  );
}

function State({ status, expires }: Grant): ReactNode {
  if (status !== "live") return <Badge>{status === "expired" ? "Expired" : "Revoked"}</Badge>;
  const isSoon = expires < Date.now() / 1_000 + SOON_SECONDS;
  return isSoon ? <Badge tone="warn">Expires soon</Badge> : <Badge tone="good">Live</Badge>;
}

function Source({ agent, grant }: { agent: Agent; grant: Grant }): ReactNode {
  const { sourceId, purpose, owner, askers, status, expires } = grant;
  const { address, wallet } = useSession();
  return (
    <section className="card" aria-label={sourceId}>
      <div className="line">
        <h2>{sourceId}</h2>
        <State {...grant} />
      </div>
      <dl>
        <Fact label="Purpose">
          <Words>{purpose}</Words>
        </Fact>
        <Fact label="Granted by">
          <Party address={owner} />
        </Fact>
        <Fact label="Read for">
          {askers === "agent"
            ? "Whoever may ask the agent"
            : [...new Set(askers)].map((asker) => (
                <div key={asker}>
                  <Party address={asker} />
                </div>
              ))}
        </Fact>
        {status !== "revoked" && (
          <Fact label={status === "live" ? "Expires" : "Expired"}>
            <Time seconds={expires} />
          </Fact>
        )}
      </dl>
      {status !== "revoked" &&
        (wallet && address === owner ? (
          <Revoke agent={agent} grant={grant} wallet={wallet} />
        ) : (
          <p className="quiet">To revoke it, sign in as whoever granted it.</p>
        ))}
    </section>
  );
}

function Revoke({ agent, grant, wallet }: { agent: Agent; grant: Grant; wallet: Wallet }): ReactNode {
  const { connection } = useNetwork();
  const revoking = useMutation({
    mutationFn: () => wallet.send(revokeTransaction(connection, grant.grantId)),
  });
  return (
    <>
      <Confirm
        label="Revoke"
        title={`Revoke ${grant.sourceId}?`}
        tone="danger"
        isBusy={revoking.isPending}
        onConfirm={revoking.mutate}
      >
        <p>
          {nameOf(agent)} can no longer read it. Its nodes erase what it read and all that it wrote from that,
          for good. Replies that were already delivered cannot be recalled.
        </p>
      </Confirm>
      <Progress {...revoking} />
    </>
  );
}
