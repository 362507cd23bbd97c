// The leader's half of signing.
import type { ReadyView } from "@quorate/jobs";
import {
  type Candidate,
  certificateDigest,
  describeError,
  type GroupSignature,
  hashRecord,
  type Job,
  QuorateError,
  type Request,
  type Selection,
} from "@quorate/protocol";
import { timeAfter } from "@quorate/sdk/internal";
import type { Address, Hash } from "viem";
import { commitOf, validUntilOf } from "../batch.ts";
import { aggregate, type NonceCommitment, type SignatureShare } from "../frost/index.ts";
import { announce, MEMBER_CALL_MS, type Node } from "../node.ts";
import type { Pending } from "../pool/pending.ts";
import { prepare } from "../prepare.ts";
import { type Draft, memberRoutes, type Prepared } from "../routes.ts";

export type Chosen = { job: Job; request: Request; selection: Selection };

type Ready = { member: Address; session: Hash; commitment: NonceCommitment };

/** Has a threshold of members verify and sign a commit of `batch` and of refusals, and offers it to relayers. */
export async function certify(
  node: Node,
  view: ReadyView,
  batch: readonly Chosen[],
  refusing: readonly Pending[],
): Promise<void> {
  const { agentId, epoch } = view.agent;
  const parent = view.history;
  const validUntil = validUntilOf(timeAfter(view.latest) + node.settings.certificateSeconds, [
    ...batch,
    ...refusing,
  ]);
  const slates = batch.map(({ job, selection }) => ({ job, records: selection.agreeing.map(hashRecord) }));
  const winners = batch.map(({ selection }) => selection.winner);
  const commit = commitOf(view, { validUntil, winners, refused: refusing.map(({ request }) => request) });

  const signature = await collectSignature(node, {
    draft: {
      agentId,
      epoch,
      parent,
      block: view.landed,
      validUntil,
      slates,
      refusals: refusing.map(({ id }) => id),
    },
    candidates: batch.flatMap(({ selection }) => selection.agreeing),
    digest: certificateDigest(node.connection.deployment, { epoch, parent, commit }),
  });
  const certificate = { version: 1, epoch, parent, commit, signature } as const;
  node.outbox.addCertificate(certificate);
  node.blocks.hurry();
  announce(node, memberRoutes.announceCertificate, { certificate });
}

/** A signer that sends a bad share, or none, is left out of the next try. So the loop ends. */
async function collectSignature(
  node: Node,
  { draft, candidates, digest }: { draft: Draft; candidates: Candidate[]; digest: Hash },
): Promise<GroupSignature> {
  let members = node.members.committee.members.map(({ account }) => account);
  for (;;) {
    const signers = await firstReady(node, members, (member) =>
      askToPrepare(node, member, draft, candidates),
    );
    const commitments = signers.map(({ commitment }) => commitment);
    const shares = await Promise.all(signers.map((signer) => askToSign(node, signer, commitments)));

    const silent = signers.filter((_, index) => !shares[index]).map(({ member }) => member);
    const result =
      silent.length > 0
        ? { cheaters: silent }
        : aggregate(node.share, { digest, commitments, shares: shares.flatMap((share) => share ?? []) });
    if ("signature" in result) return result.signature;
    if (!node.signal.aborted)
      node.log.warn({ members: result.cheaters }, "members sent a bad share, or none");
    members = members.filter((member) => !result.cheaters.includes(member));
  }
}

async function askToPrepare(node: Node, member: Address, draft: Draft, all: Candidate[]): Promise<Ready> {
  const ask = (candidates: Candidate[]): Promise<Prepared> =>
    member === node.account.address
      ? prepare(node, draft, candidates)
      : node.members.call(
          member,
          memberRoutes.prepare,
          { draft, candidates },
          { signal: node.signal, timeoutMs: MEMBER_CALL_MS },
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
  node: Node,
  { member, session }: Ready,
  commitments: NonceCommitment[],
): Promise<SignatureShare | undefined> {
  try {
    if (member === node.account.address) return node.signer.sign(session, commitments);
    const options = { signal: node.signal, timeoutMs: MEMBER_CALL_MS };
    const { share } = await node.members.call(member, memberRoutes.sign, { session, commitments }, options);
    return { member, share };
  } catch {
    return undefined;
  }
}

/** The first threshold of members to be ready. The rest go on, so that they store the bodies too. */
function firstReady(
  node: Node,
  members: Address[],
  ask: (member: Address) => Promise<Ready>,
): Promise<Ready[]> {
  const { threshold } = node.members.committee;
  return new Promise((resolve, reject) => {
    const ready: Ready[] = [];
    const reasons = new Set<string>();
    const asking = members.map((member) =>
      ask(member).then(
        (answer) => ready.push(answer) === threshold && resolve([...ready]),
        (error) => reasons.add(describeError(error)),
      ),
    );
    node.background.start("preparing to sign", async () => {
      await Promise.all(asking);
      const message = `${ready.length} of the ${threshold} members needed are ready to sign. ${[...reasons].join(" ")}`;
      reject(new QuorateError("unavailable", message.trim()));
    });
  });
}
