// The leader's half of signing.

import {
  type Candidate,
  type Certificate,
  describeError,
  type GroupSignature,
  hashRecord,
  QuorateError,
} from "@quorate/protocol";
import type { ReadyView } from "@quorate/validation";
import type { Address, Hash } from "viem";
import type { NonceCommitment, SignatureShare } from "../frost/index.ts";
import { commitOf, validUntilOf } from "../machine/batch.ts";
import type { Action } from "../machine/next.ts";
import { type Draft, memberRoutes, type Prepared } from "../routes.ts";
import { MEMBER_CALL_MS, type Ports } from "./ports.ts";
import { type Preparing, prepare } from "./prepare.ts";

type Leading = Preparing & Pick<Ports, "members" | "outbox">;
type Ready = { member: Address; session: Hash; commitment: NonceCommitment };

/** Has a threshold of members verify and sign a commit of `batch` and of refusals, and offers it to relayers. */
export async function certify(
  ports: Leading,
  view: ReadyView,
  { batch, refusing }: Extract<Action, { type: "certify" }>,
): Promise<Certificate> {
  const { agentId, epoch } = view.agent;
  const parent = view.history;
  const longest = ports.runtime.clock.timeAfter(view.latest) + ports.settings.certificateSeconds;
  const validUntil = validUntilOf(longest, [...batch, ...refusing]);
  const slates = batch.map(({ job, selection }) => ({ job, records: selection.agreeing.map(hashRecord) }));
  const winners = batch.map(({ selection }) => selection.winner);
  const commit = commitOf(view, { validUntil, winners, refused: refusing.map(({ request }) => request) });

  const refusals = refusing.map(({ id }) => id);
  const draft = { agentId, epoch, parent, block: view.landed, validUntil, slates, refusals };
  const candidates = batch.flatMap(({ selection }) => selection.agreeing);
  const digest = ports.signer.digestOf({ epoch, parent, commit });

  const signature = await collectSignature(ports, { draft, candidates, digest });
  const certificate = { version: 1, epoch, parent, commit, signature } as const;
  ports.outbox.addCertificate(digest, certificate);
  return certificate;
}

/** A signer that sends a bad share, or none, is left out of the next try. So the loop ends. */
async function collectSignature(
  ports: Leading,
  { draft, candidates, digest }: { draft: Draft; candidates: Candidate[]; digest: Hash },
): Promise<GroupSignature> {
  let members = ports.members.committee.members.map(({ account }) => account);
  for (;;) {
    const signers = await firstReady(ports, members, (member) =>
      askToPrepare(ports, member, draft, candidates),
    );
    const commitments = signers.map(({ commitment }) => commitment);
    const shares = await Promise.all(signers.map((signer) => askToSign(ports, signer, commitments)));

    const silent = signers.filter((_, index) => !shares[index]).map(({ member }) => member);
    const result =
      silent.length > 0
        ? { cheaters: silent }
        : ports.signer.aggregate({ digest, commitments, shares: shares.flatMap((share) => share ?? []) });
    if ("signature" in result) return result.signature;
    if (!ports.runtime.signal.aborted)
      ports.runtime.log.warn(
        { members: result.cheaters },
        "members sent a bad signature share, or none; signing without them",
      );
    members = members.filter((member) => !result.cheaters.includes(member));
  }
}

async function askToPrepare(ports: Leading, member: Address, draft: Draft, all: Candidate[]): Promise<Ready> {
  const ask = (candidates: Candidate[]): Promise<Prepared> =>
    member === ports.members.self
      ? prepare(ports, draft, candidates)
      : ports.members.call(
          member,
          memberRoutes.prepare,
          { draft, candidates },
          { signal: ports.runtime.signal, timeoutMs: MEMBER_CALL_MS },
        );

  let answer = await ask([]);
  if (answer.status === "missing") {
    const { records } = answer;
    answer = await ask(all.filter((candidate) => records.includes(hashRecord(candidate))));
  }
  if (answer.status !== "ready" || answer.commitment.member !== member) {
    throw new QuorateError("refused", `${member} did not commit to nonces of its own.`);
  }
  return { member, session: answer.session, commitment: answer.commitment };
}

async function askToSign(
  ports: Leading,
  { member, session }: Ready,
  commitments: NonceCommitment[],
): Promise<SignatureShare | undefined> {
  try {
    if (member === ports.members.self) return ports.signer.sign(session, commitments);
    const options = { signal: ports.runtime.signal, timeoutMs: MEMBER_CALL_MS };
    const { share } = await ports.members.call(member, memberRoutes.sign, { session, commitments }, options);
    return { member, share };
  } catch {
    return undefined;
  }
}

/** The first threshold of members to be ready. The rest go on, so that they store the bodies too. */
function firstReady(
  { runtime, members: { committee } }: Pick<Ports, "runtime" | "members">,
  members: Address[],
  ask: (member: Address) => Promise<Ready>,
): Promise<Ready[]> {
  const { threshold } = committee;
  return new Promise((resolve, reject) => {
    const ready: Ready[] = [];
    const reasons = new Set<string>();
    const asking = members.map((member) =>
      ask(member).then(
        (answer) => ready.push(answer) === threshold && resolve([...ready]),
        (error) => reasons.add(describeError(error)),
      ),
    );
    runtime.background.start("preparing to sign", async () => {
      await Promise.all(asking);
      const message = `${ready.length} of the ${threshold} members needed are ready to sign. ${[...reasons].join(" ")}`;
      reject(new QuorateError("unavailable", message.trim()));
    });
  });
}
