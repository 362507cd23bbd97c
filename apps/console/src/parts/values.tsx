import type { ReactNode } from "react";
import type { Address } from "viem";
import { useAgents, useBlockTime } from "../data/chain.ts";
import { useNetwork } from "../data/network.ts";
import { useSession } from "../wallet/session.tsx";
import { nameOf, reveal } from "../words/text.ts";

/** Text from an agent or a person. It is never markup or a link, and cannot reach outside its own box. */
export function Words({ children, isBrief }: { children: string; isBrief?: boolean }): ReactNode {
  return (
    <bdi className={isBrief ? "words brief" : "words"}>
      {reveal(isBrief ? children.slice(0, 500) : children)}
    </bdi>
  );
}

/** A whole address, and whose it is if the page knows. */
export function Party({ address }: { address: Address }): ReactNode {
  const isYou = useSession().address === address;
  const person = useNetwork().site.people.find((it) => it.address === address);
  const agent = useAgents().data?.find(({ account }) => account === address);
  const who = [person?.name, agent && `The wallet of ${nameOf(agent)}`, isYou && "you"]
    .filter(Boolean)
    .join(", ");
  return (
    <>
      <code>{address}</code>
      {who && <small>{who}</small>}
    </>
  );
}

const format = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});

export function Time({ seconds }: { seconds: number }): ReactNode {
  const date = new Date(seconds * 1_000);
  return <time dateTime={date.toISOString()}>{format.format(date)}</time>;
}

export function BlockTime({ blockNumber }: { blockNumber: number }): ReactNode {
  const seconds = useBlockTime(blockNumber);
  return seconds === undefined ? `Block ${blockNumber}` : <Time seconds={seconds} />;
}
