// A2A's operations, for one call to one agent.
import {
  ExtendedAgentCardNotConfiguredError,
  PushNotificationNotSupportedError,
  TaskNotCancelableError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { A2ARequestHandler } from "@a2a-js/sdk/server";
import type { OpenAgent } from "@quorate/home/open";
import { type Price, QuorateError, sleep } from "@quorate/protocol";
import type { Gateway } from "../gateway/gateway.ts";
import type { Task } from "../gateway/tasks.ts";
import { cardOf } from "./card.ts";
import { readQuestion } from "./message.ts";
import type { Runner } from "./runner.ts";
import { answeredTask, workingTask } from "./task.ts";

export type Visit = {
  call: Request;
  url: string;
  opened: OpenAgent;
  isOperator: boolean;
  price: Price | undefined;
  /** Those of the response. */
  headers: Headers;
};

/** How long `GetTask` waits for a task before it says that the task is working. */
const GET_TASK_WAIT_MS = 1_000;

export function createHandler(gateway: Gateway, runner: Runner, visit: Visit): A2ARequestHandler {
  const { call, url, opened, isOperator, price, headers } = visit;

  /** A payer's task is found by whoever has its ID, once it is paid for. */
  async function findTask(id: string): Promise<Task> {
    const task = await (await gateway.tasks()).find("id", id);
    const mayRead = task?.request.payer ? task.payment?.txHash !== undefined : isOperator;
    if (mayRead && task?.request.agentId === opened.agent.agentId) return task;
    throw new TaskNotFoundError("There is no such task. Check its ID: tasks are kept for 30 days.");
  }

  const noPush = (): never => {
    throw new PushNotificationNotSupportedError("This agent sends no notifications. Poll with GetTask.");
  };
  const unsupported = (): never => {
    throw new UnsupportedOperationError(
      "This agent neither streams nor lists tasks. Use SendMessage and GetTask.",
    );
  };

  return {
    getAgentCard: () => cardOf(opened, visit),

    async sendMessage(params) {
      const question = readQuestion(params);
      if (params.configuration?.taskPushNotificationConfig) noPush();
      if (isOperator) {
        const { task, result } = await runner.start(opened, question);
        return params.configuration?.returnImmediately && !task.ending ? workingTask(task) : result;
      }
      if (!price)
        throw new QuorateError(
          "unauthenticated",
          `${opened.agent.name} has no price, so it sells no answers. Send the node's chat-token as a bearer token.`,
        );
      const { messageId, contextId, text, requireSame } = question;
      const isRepeatOf = (earlier: Task): boolean => {
        requireSame(earlier);
        return true;
      };
      const sameness = ["a2a", messageId];
      const sale = await gateway.sell(
        { ...opened, price },
        { call, url, text, contextId, sameness, isRepeatOf },
      );
      for (const [name, value] of Object.entries(sale.headers)) headers.set(name, value);
      return answeredTask(sale.task, sale);
    },

    async getTask({ id }) {
      const task = await findTask(id);
      const result = runner.follow(opened, task);
      return task.ending
        ? result
        : Promise.race([result, sleep(GET_TASK_WAIT_MS).then(() => workingTask(task))]);
    },

    async cancelTask({ id }) {
      await findTask(id);
      throw new TaskNotCancelableError(
        "A request cannot be cancelled here. Its owner can cancel a decision that waits.",
      );
    },

    getAuthenticatedExtendedAgentCard: () => Promise.reject(new ExtendedAgentCardNotConfiguredError()),
    sendMessageStream: unsupported,
    resubscribe: unsupported,
    listTasks: unsupported,
    createTaskPushNotificationConfig: noPush,
    getTaskPushNotificationConfig: noPush,
    listTaskPushNotificationConfigs: noPush,
    deleteTaskPushNotificationConfig: noPush,
  };
}
