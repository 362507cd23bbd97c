import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { type Config, type Connector, useConfig, useConnect, useConnection, useConnectors } from "wagmi";
import { disconnect, getConnection, getConnections } from "wagmi/actions";
import { Dialog } from "../parts/dialog.tsx";
import { Failure, Loaded } from "../parts/states.tsx";
import { shorten } from "../words/text.ts";
import { LOCAL } from "./local.ts";
import { useSession } from "./session.tsx";

const tabs = new BroadcastChannel("quorate.session");

/** Wagmi holds several connections, and would go on as whoever signed in before. */
async function signOut(config: Config): Promise<void> {
  sessionStorage.clear();
  const current = getConnection(config).connector;
  const others = getConnections(config).filter(({ connector }) => connector.uid !== current?.uid);
  for (const { connector } of others) await disconnect(config, { connector });
  await disconnect(config);
  await Promise.all(config.connectors.map((it) => it.type === LOCAL && it.disconnect()));
}

/** Who is signed in, and the way in or out. */
export function Account(): ReactNode {
  const { address, isLocal } = useSession();
  const { connector } = useConnection();
  const config = useConfig();
  useEffect(() => {
    tabs.onmessage = () => void signOut(config);
  }, [config]);
  if (!address) return <SignIn />;
  return (
    <span className="account">
      <strong title={address}>{isLocal ? connector?.name : shorten(address)}</strong>
      <button
        type="button"
        onClick={() => {
          tabs.postMessage("sign out");
          void signOut(config);
        }}
      >
        Sign out
      </button>
    </span>
  );
}

export function SignIn({ label = "Sign in" }: { label?: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && <Wallets onClose={() => setOpen(false)} />}
    </>
  );
}

function Wallets({ onClose }: { onClose(): void }): ReactNode {
  const connect = useConnect();
  const all = useConnectors();
  const isAnnounced = all.some(({ type, id }) => type !== LOCAL && id !== "injected");
  const connectors = all.filter(({ id }) => id !== "injected" || !isAnnounced);
  const labelOf = ({ type, id, name }: Connector): string => {
    if (type === LOCAL) return `Continue as ${name}`;
    return id === "injected" ? "Use the browser's wallet" : `Use ${name}`;
  };
  return (
    <Dialog title="Sign in" onClose={onClose}>
      <p className="quiet">
        {connectors.length > 0
          ? "Signing in costs nothing and moves nothing."
          : "This browser has no wallet. Add a wallet extension and reload, or open this page in your wallet app's browser."}
      </p>
      <div className="choices">
        {connectors.map((connector) => (
          <button
            key={connector.uid}
            type="button"
            onClick={() => connect.mutate({ connector }, { onSuccess: onClose })}
          >
            {labelOf(connector)}
          </button>
        ))}
      </div>
      {connect.error && <Failure error={connect.error} />}
      <button type="button" onClick={onClose}>
        Close
      </button>
    </Dialog>
  );
}

/** What stands between the person and `what`, which is private: signing in, waiting, a failure, or no right. */
export function Withheld({ what, query }: { what: string; query: UseQueryResult<unknown> }): ReactNode {
  const { address, reader, startReading, askEveryMember } = useSession();
  if (!address) {
    return (
      <div className="note">
        <p>{what} is private. Sign in as the agent's owner or one of its readers to see it.</p>
        <SignIn label="Sign in to read" />
      </div>
    );
  }
  if (!reader) {
    return (
      <div className="note">
        <p>{what} is private. Your wallet signs a pass, which moves nothing.</p>
        <button type="button" onClick={startReading}>
          Show private parts
        </button>
      </div>
    );
  }
  return (
    <Loaded query={query}>
      {() => (
        <div className="note">
          <p>
            {what} is private, and {askEveryMember ? "the member that was asked" : "the committee"} did not
            give it to you. The agent's owner can add you to its readers.
          </p>
          {askEveryMember && (
            <button type="button" onClick={askEveryMember}>
              Ask the other members
            </button>
          )}
        </div>
      )}
    </Loaded>
  );
}
