import { authorOf, grantsOf, type InteractionRecord, requestOf } from "@quorate/protocol";
import type { ReactNode } from "react";
import { useAgent } from "../data/chain.ts";
import { useEnded } from "../data/records.ts";
import { useSession } from "../wallet/session.tsx";
import { Party, Words } from "./values.tsx";

export const GRANT_ENDED = "Not shown: it rests on a source whose grant has ended.";

type Place = { record: InteractionRecord; part: number };

/** In place of a part that is not in a record, with the reason. */
export function Gone({ record, part }: Place): ReactNode {
  const { header, parts } = record;
  const { address } = useSession();
  const owner = useAgent(header.job.agentId).data?.owner;
  const hasEnded = useEnded(grantsOf(record));
  // An approver gets nobody's words, and whoever prompted another agent's question gets no tool's result.
  const isWithheld =
    address !== owner &&
    address !== header.asker &&
    (header.verdict ? !parts[0] && !parts[1] : requestOf(record)?.origin.kind === "directive");

  let why = "It is missing from the members' copies. The check on the agent's history says at which.";
  if (isWithheld) why = "Not shown: it is not for you to read.";
  if (header.parts[part]?.grants?.some(hasEnded)) why = GRANT_ENDED;
  return <span className="words quiet">{why}</span>;
}

/** `text` is what is shown of a part, if the part is there. */
export function PartText({
  text,
  isBrief,
  ...place
}: Place & { text: string | undefined; isBrief?: boolean }): ReactNode {
  return text === undefined ? <Gone {...place} /> : <Words isBrief={isBrief}>{text}</Words>;
}

/** Whose words a record's request is. */
export function Author({ record }: { record: InteractionRecord }): ReactNode {
  const request = requestOf(record);
  const author = request ? authorOf(request) : record.header.asker;
  if (author === "agent") return "The agent itself";
  return (
    <>
      <Party address={author} />
      {request?.turn && <small>An orchestrator, passing on a team's conversation</small>}
    </>
  );
}
