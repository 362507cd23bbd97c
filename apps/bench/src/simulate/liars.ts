import { memberRoutes, type Ports } from "@quorate/committer";
import { type Job, type RequestStatus, valid } from "@quorate/protocol";
import type { Address } from "viem";
import type { World } from "./world.ts";

/** A member that runs the product's code, with the checks taken out and lies put in. */
export function corrupted(world: World, ports: Ports): Ports {
  const { members, signer, checks, replica, pool } = ports;
  const lies = (lie: string, probability?: number): boolean => world.lies(members.self, lie, probability);
  const trusting = { ...checks, job: async () => valid, candidate: async () => valid };
  const falseJobs: ((job: Job) => Partial<Job>)[] = [
    ({ basis }) => ({ basis: basis + 1 }),
    ({ pin }) => ({ pin: { ...pin, hash: "0xf0" } }),
    ({ round }) => ({ round: round + 900 }),
    () => ({ split: true }),
  ];

  function altered(input: { job?: Job; draft?: object }): object {
    const { job, draft } = input;
    if (job && lies("announces a false job"))
      return { ...input, job: { ...job, ...world.dice.pick(falseJobs)(job) } };
    return draft && lies("asks for a lasting certificate")
      ? { ...input, draft: { ...draft, validUntil: 2 ** 39 } }
      : input;
  }

  return {
    ...ports,
    checks: lies("checks nothing", 0.5) ? trusting : checks,
    replica: lies("leads what is in history again")
      ? { ...replica, answerTo: async () => undefined }
      : replica,
    pool: { ...pool, bar: async () => {} },
    signer: {
      ...signer,
      sign: (...args) => ({ ...signer.sign(...args), ...(lies("sends a bad share") && { share: "0x00" }) }),
    },
    members: {
      ...members,
      async call(member, route, input) {
        const isNews = route.path !== memberRoutes.prepare.path && route.path !== memberRoutes.sign.path;
        return isNews && lies("withholds news")
          ? ({} as never)
          : members.call(member, route, altered(input as object) as never);
      },
    },
  };
}

const falseStatuses = [
  { status: "refused", votes: [], code: "refused", reason: "No." },
  { status: "expired", votes: [] },
  { status: "committed", votes: [], seq: 1 },
] as RequestStatus[];

/** What a member tells an asker. */
export function statusFrom({ lies, dice }: World, member: Address, truth: RequestStatus): RequestStatus {
  return lies(member, "gives a false status", 0.8) ? dice.pick(falseStatuses) : truth;
}
