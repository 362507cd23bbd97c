import { type Handler, handle } from "@quorate/host";
import { certificateDigest, QuorateError } from "@quorate/protocol";
import { isMember } from "../access.ts";
import { admit } from "../admit.ts";
import { verifyGroupSignature } from "../frost/index.ts";
import { nextRound } from "../lead/dispatch.ts";
import type { Node } from "../node.ts";
import { prepare } from "../prepare.ts";
import { memberRoutes } from "../routes.ts";

/** How many tries a member may have missed. With a fixed last round, a leader could go straight to it. */
const MAX_LEAP = 1_000;

export function memberHandlers(node: Node): Handler[] {
  const handlers = [
    handle(memberRoutes.forwardRequest, async ({ request }) => {
      await admit(node, request, { isVouchedFor: true });
      return {};
    }),

    handle(memberRoutes.announceJob, async ({ job, request }) => {
      const requestId = await admit(node, request, { isVouchedFor: true });
      const pending = node.pool.get(requestId);
      const leaps = pending !== undefined && job.round > nextRound(pending) + MAX_LEAP;
      if (requestId !== job.requestId || request.agentId !== job.agentId || leaps) {
        throw new QuorateError(
          "invalid_input",
          "The job is not a try at that request. Send the two together.",
        );
      }
      // The job is checked, as all are, before it is offered to anyone.
      await node.views.reaching(job.agentId, job.pin);
      await node.pool.addJob(job);
      node.wake(job.agentId);
      return {};
    }),

    handle(memberRoutes.prepare, ({ draft, candidates }) => prepare(node, draft, candidates)),

    handle(memberRoutes.sign, async ({ session, commitments }) => node.signer.sign(session, commitments)),

    handle(memberRoutes.announceCertificate, async ({ certificate }) => {
      const digest = certificateDigest(node.connection.deployment, certificate);
      if (!verifyGroupSignature(node.members.committee.key, digest, certificate.signature)) {
        throw new QuorateError("invalid_input", "This committee did not sign that certificate.");
      }
      node.outbox.addCertificate(certificate);
      node.blocks.hurry();
      return {};
    }),
  ];

  return handlers.map(({ route, answer }) => ({
    route,
    async answer(input, call) {
      if (!isMember(node, call.caller)) {
        throw new QuorateError("forbidden", `${call.caller} is not a member of this committee.`);
      }
      node.members.heardFrom(call.caller);
      return answer(input, call);
    },
  }));
}
