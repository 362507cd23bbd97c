// The tasks of callers who have the token. They ask as the home's key, so an answer can set off a proposal.
import { randomUUID } from "node:crypto";
import type { Task as A2ATask } from "@a2a-js/sdk";
import type { OpenAgent } from "@quorate/home/open";
import { createLocks } from "@quorate/host";
import { errorJson, hashJson, isQuorateError, singleFlight } from "@quorate/protocol";
import { createReceipt, signRequest } from "@quorate/sdk";
import { awaitFollowUps } from "../agents/follow-ups.ts";
import { answerTask, type Task, type Tasks } from "../gateway/tasks.ts";
import { describeFollowUp } from "../output/follow-ups.ts";
import type { Question } from "./message.ts";
import { answeredTask, taskAfterError } from "./task.ts";

export type Runner = {
  /** Stores a message's task, unless it has one, and starts it. */
  start(opened: OpenAgent, question: Question): Promise<{ task: Task; result: Promise<A2ATask> }>;
  /** Where a task stands once there is nothing more to wait for. It never throws. */
  follow(opened: OpenAgent, task: Task): Promise<A2ATask>;
};

export function createRunner(tasks: Tasks): Runner {
  const inTurn = createLocks<string>();
  const running = new Map<string, Promise<A2ATask>>();

  async function run(opened: OpenAgent, task: Task, isNew: boolean): Promise<A2ATask> {
    const { home, connection, nodes } = opened;
    const interaction = await answerTask(tasks, opened, task, { isNew });
    const receipt = await createReceipt(connection, nodes, interaction).catch((error) => {
      if (!isQuorateError(error, "refused")) throw error;
      return undefined;
    });
    const followUps = await awaitFollowUps(home, interaction);
    const lines = await Promise.all(followUps.map((followUp) => describeFollowUp(home, followUp)));
    return answeredTask(task, { interaction, receipt, followUps, told: lines.flat().join("\n").trim() });
  }

  const follow = (opened: OpenAgent, task: Task, isNew = false): Promise<A2ATask> =>
    singleFlight(running, task.id, () =>
      run(opened, task, isNew).catch((error) => taskAfterError(task, errorJson(error))),
    );

  return {
    follow,
    start(opened, { messageId, contextId, text, requireSame }) {
      const { connection, nodes } = opened;
      const { agentId } = opened.agent;
      const key = hashJson("a2a-task", [agentId, messageId]);
      return inTurn(key, async () => {
        const earlier = await tasks.find("key", key);
        if (earlier) {
          requireSame(earlier);
          return { task: earlier, result: follow(opened, earlier) };
        }
        const session = `a2a-${hashJson("a2a-context", contextId).slice(2, 34)}`;
        const request = await signRequest(connection, nodes.signer, { agentId, text, session });
        const task: Task = { version: 1, id: randomUUID(), key, contextId, request };
        await tasks.save(task);
        return { task, result: follow(opened, task, true) };
      });
    },
  };
}
