import { randomUUID } from "node:crypto";
import { Role, type SendMessageRequest } from "@a2a-js/sdk";
import {
  ContentTypeNotSupportedError,
  RequestMalformedError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import { schema } from "@quorate/protocol";
import type { Task } from "../gateway/tasks.ts";

const MAX_ID = 200;

export type Question = {
  messageId: string;
  contextId: string;
  text: string;
  /** Throws if an earlier task has this message's ID and is not the same message. */
  requireSame(earlier: Task): void;
};

export function readQuestion({ message }: SendMessageRequest): Question {
  if (!message?.messageId || message.role !== Role.ROLE_USER)
    throw new RequestMalformedError('Send a message with a messageId and the role "ROLE_USER".');
  const { messageId, contextId, taskId, parts } = message;
  if (![messageId, contextId].every((it) => schema.text(MAX_ID).safeParse(it).success))
    throw new RequestMalformedError(
      `A messageId or contextId is not text of up to ${MAX_ID} characters. Use a UUID.`,
    );
  if (taskId) {
    throw new UnsupportedOperationError(
      "A task takes only one message, and no message can approve a decision. Send this with the contextId and no taskId.",
    );
  }
  const texts = parts.map(({ content }) => {
    if (content?.$case === "text") return content.value;
    throw new ContentTypeNotSupportedError("An agent reads only text parts. Leave out files and data.");
  });
  const text = texts.join("\n");
  if (!text.trim() || !schema.text(200_000).safeParse(text).success)
    throw new RequestMalformedError(
      "The message is empty, or is not text of up to 200,000 characters. Ask a question.",
    );
  return {
    messageId,
    contextId: contextId || randomUUID(),
    text,
    requireSame(earlier) {
      if (earlier.request.text === text && (!contextId || earlier.contextId === contextId)) return;
      throw new RequestMalformedError("Another message had that messageId. Give each message its own.");
    },
  };
}
