// Tool calls as text, in the tags that most open chat models were trained on. They are written here and
// not by the model's template, since a template that knows no tools would drop the simulation unseen.
import type { LanguageModelV4Content, LanguageModelV4Message } from "@ai-sdk/provider";
import { readJson } from "@quorate/protocol";
import { z } from "zod";
import { labelled } from "../model/labels.ts";
import type { Question } from "../model/model.ts";

export type ChatMessage = { role: "system" | "user" | "assistant"; content: string };

const HOW_TO_CALL =
  "To call one of these tools, end your reply with its name and arguments in this form:\n" +
  '<tool_call>\n{"name": NAME, "arguments": ARGUMENTS}\n</tool_call>';

export function chatOf({ prompt, tools }: Pick<Question, "prompt" | "tools">): ChatMessage[] {
  const signatures = tools.map(({ name, description, inputSchema: parameters }) => ({
    type: "function",
    function: { name, description, parameters },
  }));
  const aboutTools = tools.length > 0 ? [labelled("tools", signatures), HOW_TO_CALL] : [];
  return prompt.map((message) =>
    message.role === "system"
      ? { role: "system", content: [message.content, ...aboutTools].join("\n\n") }
      : { role: message.role === "assistant" ? "assistant" : "user", content: textOf(message) },
  );
}

function textOf({ content }: Exclude<LanguageModelV4Message, { role: "system" }>): string {
  return content
    .flatMap((part) => {
      if (part.type === "text") return [part.text];
      if (part.type === "tool-call") {
        return [labelled("tool_call", [{ name: part.toolName, arguments: part.input }])];
      }
      const isResult = part.type === "tool-result" && "value" in part.output;
      return isResult ? [`<tool_response>\n${Object(part.output).value}\n</tool_response>`] : [];
    })
    .join("\n");
}

const Call = z.object({ name: z.string(), arguments: z.unknown().optional() });
const CALL = /<tool_call>(.*?)<\/tool_call>/gs;

/** A reply's text and calls. Calls count only at its end: one that it thinks or talks about is not made. */
export function contentOf(reply: string): LanguageModelV4Content[] {
  const said = reply.replace(/^.*<\/think>/s, "").replace(/<think>.*$/s, "");
  const start = said.indexOf("<tool_call>");
  const rest = said.slice(start);
  if (start < 0 || rest.replace(CALL, "").trim()) return [{ type: "text", text: said }];

  const calls = [...rest.matchAll(CALL)].map(([, json = ""], index): LanguageModelV4Content => {
    const call = readJson(Call, json);
    const input = call ? JSON.stringify(call.arguments ?? null) : json;
    return { type: "tool-call", toolCallId: `call_${index}`, toolName: call?.name ?? "", input };
  });
  return [{ type: "text", text: said.slice(0, start) }, ...calls];
}
