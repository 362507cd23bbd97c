import { evidenceOf, inventedFigure, schema } from "@quorate/protocol";
import { clip, quote } from "@quorate/sdk/internal";
import { z } from "zod";
import { Mistake } from "../chain-query/query.ts";
import { directiveTool, requireFirst } from "./directive.ts";

export const remember = directiveTool({
  name: "remember",
  description:
    "Keeps a short note in long-term memory, labelled as your own interpretation. What is said is kept " +
    "anyway, so use it for a conclusion or a summary that later questions should find. Its numbers and addresses must be copied from this request or a message that you read.",
  input: z.object({ text: schema.text(8_000).min(1).describe("the note, complete in itself") }),
  errors: [],
  async direct({ request, calls }, { text }) {
    // Executors agree that a note is kept, and one of them words it.
    const figure = inventedFigure(text, evidenceOf(request, calls));
    if (figure !== undefined) {
      throw new Mistake(
        "invalid_input",
        `Neither the request nor a message that was read holds ${quote(clip(figure, 100))}. Copy their figures, or leave it out.`,
      );
    }
    return { directive: { type: "remember", text }, note: "It will be remembered." };
  },
});

export const forget = directiveTool({
  name: "forget",
  description:
    "Keeps an earlier interaction, with its answer and notes, out of all later memory. It stays in the " +
    "history that readers can audit. People may have their own interactions forgotten, and the owner anyone's.",
  input: z.object({ seq: schema.positive.describe("the interaction's number, as memory labels it") }),
  errors: ["not_found", "permission_denied"],
  async direct({ agent, request, askerOf }, { seq }) {
    const asker = await askerOf(seq);
    if (!asker)
      throw new Mistake("not_found", `Memory has no interaction ${seq}. Use a number that it shows.`);
    // A team's turns all have one asker, and another agent's reply is not its asker's words.
    const isPersonal = request.origin.kind === "signed" && !request.turn;
    if (!isPersonal || (request.asker !== asker && request.asker !== agent.owner)) {
      throw new Mistake(
        "permission_denied",
        `Only its asker or the owner can have interaction ${seq} forgotten.`,
      );
    }
    return { directive: { type: "forget", seq }, note: `Interaction ${seq} will be forgotten.` };
  },
});

export const bindSession = directiveTool({
  name: "bind_session",
  description:
    "Picks the memory session for the rest of this conversation: one that you were offered, or a new name.",
  input: z.object({ session: schema.text(100).trim().min(1).describe("the session's name") }),
  errors: ["already_done"],
  async direct(context, { session }) {
    requireFirst(context, "bind a session", ({ type }) => type === "bind");
    return { directive: { type: "bind", session }, note: "The session will be bound." };
  },
});
