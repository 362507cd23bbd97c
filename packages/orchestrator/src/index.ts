export {
  type Challenge,
  challengeTypedData,
  createChallenge,
  encodeChallenge,
  OPENS_TO_CHANNEL,
  SlackId,
} from "./challenge.ts";
export type { Post, Surface } from "./node.ts";
export { createOrchestrator, type Orchestrator, type OrchestratorOptions } from "./orchestrator.ts";
export { type Conversation, guestName, type Message, TeamSettings } from "./rules/conversation.ts";
export type { Said } from "./rules/events.ts";
