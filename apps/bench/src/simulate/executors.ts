// Model executors. They check nothing, so that it is left to the members to keep a stale answer out.
import {
  type Answer,
  type Assignment,
  type Candidate,
  decisionKeyOf,
  type Header,
  jobIdOf,
  type Part,
} from "@quorate/protocol";
import { type Address, type Hash, zeroHash } from "viem";
import { FORGED, type Node } from "./node.ts";
import { definition, EXECUTORS, type World } from "./world.ts";

/** What a request's text asks of the honest executors. */
export type Script = "agree" | "reject" | "waver" | "disagree" | "fail";

function candidateOf(
  executor: Address,
  { job, request }: Assignment,
  { approved = true, forgets = false, text = "Done." },
): Candidate {
  const { asker, session, proposal, deadline } = request;
  const verdict = proposal && {
    key: decisionKeyOf(definition, request, proposal),
    attempt: proposal.attempt,
    approved,
    needsHuman: false,
    deadline,
    action: proposal.action,
    bounds: [],
  };
  const parts = [
    { kind: "request", request },
    { kind: "response", text },
    ...(forgets ? [{ kind: "tool", call: { directive: { type: "forget", seq: 1 } } }] : []),
  ] as Part[];
  // The text stands in for the parts' hashes.
  const header = {
    job,
    asker,
    session,
    executor,
    definition: zeroHash,
    parts: [{ hash: text }],
    ...(verdict && { verdict }),
  } as unknown as Header;
  return { header, parts, signature: text === "Forged." ? FORGED : "0x" };
}

/** Returns a function that has each executor pull a member's jobs, and give it the answers. */
export function createExecutors(world: World): (node: Node) => void {
  const { time, dice } = world;
  const answers = new Map<string, Promise<Answer>>();
  const rejections = new Set<string>();
  const open = new Map<string, Set<Hash>>();

  async function think(executor: Address, assignment: Assignment): Promise<Answer> {
    const { job, request } = assignment;
    const script = request.text as Script;
    await time.sleep(dice.between(10, 2_500));
    if (script === "fail") return { reason: "It has no such lobe.", final: true };
    if (world.strikes("outage")) return { reason: "Its model is down.", final: false };
    const rejection = `${executor} ${job.requestId}`;
    if (script === "reject" || (script === "waver" && dice.chance(0.5))) rejections.add(rejection);
    const approved = world.liars.has(executor) || !rejections.has(rejection);
    const forgets = script === "disagree" && !job.split && executor === EXECUTORS[0];
    return { candidate: candidateOf(executor, assignment, { approved, forgets }) };
  }

  async function answer(executor: Address, assignment: Assignment, jobId: Hash): Promise<Answer> {
    if (world.lies(executor, "forges a candidate"))
      return { candidate: candidateOf(executor, assignment, { text: "Forged." }) };
    if (world.lies(executor, "says that nobody can answer", 0.2))
      return { reason: "It is hopeless.", final: true };
    if (world.lies(executor, "withholds its answer", 0.1)) await time.sleep(Infinity);
    const key = `${executor} ${jobId}`;
    const known = answers.get(key) ?? think(executor, assignment);
    answers.set(key, known);
    return known;
  }

  return (node) => {
    for (const executor of EXECUTORS) {
      const known = open.get(executor + node.account) ?? new Set();
      open.set(executor + node.account, known);
      for (const assignment of node.running?.member.jobsFor(executor, known) ?? []) {
        const jobId = jobIdOf(assignment.job);
        known.add(jobId);
        const delivering = answer(executor, assignment, jobId).then((it) =>
          node.call(({ member }) => member.takeAnswer(assignment.job, executor, it)),
        );
        void Promise.allSettled([delivering]).then(() => known.delete(jobId));
      }
    }
  };
}
